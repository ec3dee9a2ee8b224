import shutil
import tracemalloc

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rig.core.errors import BenchError
from rig.core.events import Illuminate, Light, Lit, Play, Press, Release, Screen, Sound, Transmit, Turn
from rig.core.transport import UnitDiedError
from rig.drivers.port import Port
from rig.testport.actions import words
from rig.testport.lines import MAX_REQUEST, ReplyReader, request
from rig.testport.replies import EventReader, ProtocolError
from tests.support.fuzzing import fuzz
from tests.support.units import Fake, reply

quick = settings(max_examples=150, derandomize=True, deadline=None, database=None)


def test_the_example_in_the_docs_is_right():
    assert request(3, b"DO 1200 1260 P13,30") == b">03 DO 1200 1260 P13,30*4A11220D\n"
    line = b"<03 OK 1210 1230 |@1210|LFFC000b500 0D*C241C4C6\r\n"
    assert ReplyReader().feed(line) == [(3, b"OK 1210 1230 |@1210|LFFC000b500 0D")]


@quick
@given(st.binary(max_size=60), st.integers(0, 100))
def test_a_reply_is_found_after_any_noise_and_across_any_cut(noise, cut):
    data, reader = noise + reply(7, b"OK"), ReplyReader()
    assert (reader.feed(data[:cut]) + reader.feed(data[cut:]))[-1] == (7, b"OK")


def test_no_changed_byte_goes_unnoticed():
    line = reply(7, b"OK 1 2 |@1|Q")
    for place in range(len(line)):
        for byte in set(range(256)) - {line[place]}:
            assert not any(ReplyReader().feed(line[:place] + bytes([byte]) + line[place + 1 :]))


@pytest.mark.parametrize("filler", [b"x", b"<", b"log\n"])
def test_bytes_without_end_take_bounded_memory(filler):
    reader, block = ReplyReader(), filler * 1000
    tracemalloc.start()
    for _ in range(300):
        reader.feed(block)
    held = tracemalloc.get_traced_memory()[0]
    tracemalloc.stop()
    assert held < 30_000
    assert reader.feed(reply(1, b"OK")) == [(1, b"OK")]


def test_events_become_changes_and_frames():
    events = b"|@5|LFF0000b240 000D|TA%3BB;;%C3%A9|X00FF|@9|Ssay 3 Hit%2A now|Q"
    assert EventReader(144).read(events, 9) == (
        [
            (5, "lights", Lit(Light(255, 0, 0, "blink", 240), b"\x00\x0d")),
            (5, "screen", Screen(("A;B", "", "é"))),
            (9, "sound", Sound("say", 3, "Hit* now")),
            (9, "sound", None),
        ],
        [(5, b"\x00\xff")],
    )


@pytest.mark.parametrize(
    ("events", "cause"),
    [
        (b"|Q", "no time"),
        (b"|@10|Q", "outside 0 to 9"),
        (b"|@5|@4", "outside 5 to 9"),
        (b"|@1|LFF0000s 90", "malformed"),
        (b"|@1|LFF0000s ", "malformed"),
        (b"|@1|Z", "malformed"),
        (b"|@1|!", "overflowed"),
        (b"|@1|fFF0000s 00", "unreported"),
        (b"|@1|tHELLO", "unreported"),
    ],
)
def test_events_that_break_the_protocol_are_no_verdict(events, cause):
    with pytest.raises(ProtocolError, match=cause):
        EventReader(144).read(events, 9)


def test_actions_become_words_that_fit_a_request():
    actions = (Press(3, 30), Press(3, None, switch=True), Release(3), Turn(-1), Play("sweep", 2), Play(None))
    assert [words(action)[0] for action in actions] == [b"P3,30", b"d3", b"U3", b"T-1", b"Ssweep,2", b"Q"]
    for action in (Illuminate(Light(1, 2, 3, "pulse", 10**8), bytes(range(256))), Transmit(bytes(256))):
        longest = max(words(action), key=len)
        assert len(request(0, b"DO 2147483647 2147483647 " + longest + b" F")) <= MAX_REQUEST


@pytest.mark.parametrize("part", [b"x", b"x" * 4000])
def test_events_without_end_are_refused(part):
    with pytest.raises(ProtocolError, match="without end"):
        Port(Fake(lambda body: b"MORE 1 2 " + part), "unit").status(b"DO 0 0")


@pytest.mark.parametrize(
    ("answer", "error", "words"),
    [
        (b"ERR session", UnitDiedError, "restarted"),
        (b"ERR syntax", ProtocolError, "ERR syntax"),
        (b"OK soon later ", ProtocolError, "soon"),
    ],
)
def test_only_a_restart_is_held_against_the_unit(answer, error, words):
    with pytest.raises(error, match=words):
        Port(Fake(lambda body: answer), "unit").status(b"DO 0 0")


def test_a_later_version_is_named_whatever_its_greeting_holds():
    with pytest.raises(BenchError, match=r"version 2 .* update the rig"):
        Port(Fake(lambda body: b"OK 2 {}"), "unit").hello()


@pytest.mark.skipif(not shutil.which("gcc"), reason="the sanitizers need gcc")
def test_both_ends_survive_fuzzing():
    kinds = fuzz("oceanbattle", 4000)
    assert min(kinds[kind] for kind in ("OK", "NAK", "ERR syntax", "ERR state")) > 10
