"""A sample of `python -m proofs.consoles`."""

import pytest

from tests.support.consoles import CONSOLES, bench_of, breaches, bugs_of, learn, play

SAMPLE = (
    "6x6-duel-salvo+no-ships-can-touch",
    "8x8-solo-fire-again",
    "10x10-duel-one-hit-sink+no-announce-sunk",
    "forbidden-fire-again+salvo",
)
BUGS = {
    "naval": "aim-lingers",
    "playful": "corners-may-touch",
    "polished": "salvo-counts-enemy",
    "retro": "guest-first",
}
# Seeds and tests of the soak that meet a console's own ways.
SOAKED = {
    "polished": [
        (1, "fair-winning-6-salvo"),  # it shows a volley's misses first
        (4, "fair-winning-6-salvo"),  # both fleets at once, so the player's own fits the answers too
        (6, "fair-losing-6-no-announce-sunk"),
        (4, "idle-solo"),  # its end reads YOUR FLEET, after a shot that may have earned another
    ],
    "retro": [
        (1, "clips-duel"),  # it learns the other console's clips when they pair
        (4, "edge-computer"),  # the dial sets the volume as a shot begins
    ],
}

each_console = pytest.mark.parametrize("console", CONSOLES, ids=lambda console: console.name)


@pytest.fixture(autouse=True)
def quick_builds(monkeypatch):
    monkeypatch.setenv("CFLAGS", "-O0")


@each_console
def test_it_passes_with_the_profile_that_was_learned(console):
    with bench_of(console) as bench:
        product, finding = learn(bench)
        cases = {case.id: case for case in product.cases()}
        assert finding is None
        for name in SAMPLE:
            stand, end = play(product, bench, cases[name])
            assert end.outcome == "passed", end.message
            assert stand.checks["END-2"]
        soak = {case.id: case.as_case() for case in product.soak()}
        for seed, name in SOAKED.get(console.name, ()):
            _, end = play(product, bench, soak[name], seed)
            assert end.outcome == "passed", end.message


@each_console
def test_a_bug_is_not_learned_as_a_convention(console):
    bug = bugs_of(console)[BUGS[console.name]]
    with bench_of(console, bug["edits"]) as bench:
        assert next(breaches(learn(bench)[0], bench)) == bug["breaks"]
