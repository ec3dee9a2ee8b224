"""The short plan for real time, and another maker's firmware."""

from itertools import combinations

import pytest

from rig.bench import open_bench
from rig.bench.pairwise import duration_in_words, pairwise
from rig.core.findings import UnitFailure
from rig.harness.product import load_product
from rig.harness.rehearsal import rehearse
from rig.harness.stand import Stand
from rig.products.oceanbattle.judge.scene import LostError
from tests.support.simulated_host import World, scripted_bench
from tests.support.variant import BENCH, PROFILE, make_variant


def pairs(configurations):
    return {pair for each in configurations for pair in combinations(sorted(each.factors.items()), 2)}


def case_of(product, name):
    return next(case for case in product.cases() if case.id == name)


@pytest.mark.parametrize("name", ["oceanbattle", "advanced-mission"])
def test_the_short_plan_keeps_every_pair(name):
    everything = load_product(name).configurations()
    chosen = pairwise(everything)
    assert pairs(chosen) == pairs(everything)
    assert len(chosen) <= 20
    assert chosen == pairwise(everything)
    assert pairwise(everything[:1]) == list(everything[:1])


def test_the_estimate_is_close_to_a_game_in_real_time(product, later):
    case, world = case_of(product, "6x6-duel-default"), World(0)
    Stand(product, later(scripted_bench(product, world)), 3, case.id, brief=True).play(case)
    assert rehearse(product, [case], 3) == pytest.approx(world.now, rel=0.25)


def test_durations_are_given_in_words():
    assert [duration_in_words(each) for each in (4400, 600_000, 7_190_000)] == ["4 s", "10 min", "2 h 0 min"]


def play_variant(later, firmware, game, profile=PROFILE, bench=BENCH, *, seed=1, brief=True):
    product = load_product(profile=profile)
    opened = later(open_bench(str(bench), product.name, product.face, 2, firmware=firmware))
    stand = Stand(product, opened, seed, game, brief=brief)
    stand.play(case_of(product, game))
    return stand


@pytest.fixture(scope="module")
def variant(tmp_path_factory):
    return make_variant(tmp_path_factory.mktemp("variant"))


@pytest.mark.parametrize("game", ["6x6-duel-default", "6x6-solo-salvo"])
def test_the_variant_passes_with_its_own_profile(later, variant, game):
    assert play_variant(later, variant, game).sessions[0].oracle.games


@pytest.mark.parametrize(
    "game",
    ["6x6-solo-one-hit-sink", "6x6-solo-fire-again+one-hit-sink+no-ships-can-touch+no-announce-sunk", "swapped-clips"],
    ids=["an aim fades during a slip", "the last blink seems to end early", "beats are short"],
)
def test_the_variant_passes_though_its_blinks_are_read_late_and_loosely(later, variant, game):
    assert play_variant(later, variant, game, seed=0, brief=False).checks["SOUND-1"]


@pytest.mark.parametrize("without", [{"profile": None}, {"bench": "emulated"}], ids=["profile", "bench file"])
def test_the_variant_fails_without_its(later, variant, without):
    with pytest.raises(LostError if "profile" in without else UnitFailure):
        play_variant(later, variant, "6x6-duel-default", **without)


def test_a_software_blink_that_stands_still_is_caught(later, tmp_path):
    edit = {"file": "oceanbattle/ob_style.h", "old": "HAL_BLINK(0xFF0000, 160)", "new": "HAL_STEADY(0xFF0000)"}
    with pytest.raises(UnitFailure, match="exploding"):
        play_variant(later, make_variant(tmp_path, edit), "6x6-duel-default")
