"""The short cut of a whole entry in one exchange must change nothing but the time that a test takes."""

from contextlib import closing, suppress

import pytest

from rig.bench import open_bench
from rig.core.findings import ALIVE, UnitFailure
from rig.core.layer import Layer
from rig.harness.stand import Stand
from tests.support.units import edited

NEXT_SOUND = "    if (am.voice.started < am.voice.count)"


def play(product, bench, name):
    stand = Stand(product, bench, 1, name)
    with suppress(UnitFailure):
        stand.play(next(case for case in product.cases() if case.id == name))
    return stand


def crashing(talker, folder, condition):
    edit = ("advanced-mission/am_voice.c", NEXT_SOUND, f"{condition} __builtin_trap();\n{NEXT_SOUND}")
    return closing(open_bench("emulated", talker.name, talker.face, 1, firmware=edited(folder, edit)))


@pytest.mark.parametrize("name", ["advanced-solo3-custom", "entries", "idling"])
@pytest.mark.parametrize("product", ["talker", "by_the_manual"])
def test_a_case_plays_alike_key_by_key(request, talking_bench, product, name):
    product = request.getfixturevalue(product)
    quick, slow = (play(product, bench, name) for bench in (talking_bench, Layer(talking_bench)))
    assert quick.finding is None
    assert (quick.sessions[0].events, quick.checks) == (slow.sessions[0].events, slow.checks)


def test_a_shot_takes_one_exchange(duel_of, talking_bench):
    duel, port = duel_of(), talking_bench._units[0].port
    before = port.requests
    duel.one.fire("D3")
    assert (port.requests - before, len(duel.said)) == (1, 2)


def test_a_crash_in_mid_speech_keeps_all_that_led_up_to_it(talker, tmp_path):
    with crashing(talker, tmp_path, "if (am.voice.started == 5)") as bench:
        quick, slow = (play(talker, each, "classic-solo1-custom") for each in (bench, Layer(bench)))
    assert quick.finding.requirement == ALIVE
    assert (quick.finding, quick.sessions[0].events) == (slow.finding, slow.sessions[0].events)


def test_a_crash_that_does_not_come_again_still_fails_the_unit(talker, tmp_path):
    second_game = "static HalTime last; bool again = hal_now() < last; last = hal_now(); if (again)"
    with crashing(talker, tmp_path, second_game) as bench:
        first, finding = (play(talker, bench, "roll-call").finding for _ in range(2))
    assert first is None
    assert finding.requirement == ALIVE
    assert "played again" in finding.saw
