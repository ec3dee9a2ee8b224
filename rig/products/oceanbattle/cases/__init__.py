"""The matrix: every configuration, and the checks that need games of their own."""

from collections.abc import Callable, Iterator
from functools import partial

from rig.core.bench import Capability
from rig.harness.product import Case
from rig.harness.stand import Stand
from rig.products.oceanbattle.cases import corners, fairness, link, secrets
from rig.products.oceanbattle.cases.configuration import play_configuration
from rig.products.oceanbattle.manual import REV_D, Manual
from rig.products.oceanbattle.setup import EXCLUSIVE, Setup, all_setups, name_switches, switch_sets

Play = Callable[[Setup, Stand], None]


def all_cases(manual: Manual, *, pinned: bool) -> list[Case]:
    """Those that check only our own conventions are left out unless these are `pinned`."""
    return [*map(_configuration, all_setups(manual)), *_further(manual, pinned)]


def _configuration(setup: Setup) -> Case:
    configuration = setup.configuration
    return Case(
        configuration.id, configuration.title, partial(play_configuration, setup), setup.units, (), configuration
    )


def _further(manual: Manual, pinned: bool) -> Iterator[Case]:
    small, middling, large = min(manual.fleets), sorted(manual.fleets)[1], max(manual.fleets)

    def case(name: str, title: str, play: Play, board: int, game: str, *needs: Capability) -> Case:
        setup = Setup.typed(manual, board, *game.split())
        return Case(name, title, partial(play, setup), setup.units, needs)

    for switches in (each for each in switch_sets() if each >= EXCLUSIVE):
        name, play = name_switches(switches), partial(corners.try_forbidden, Setup(small, "solo", switches, manual))
        title = f"{name.replace(',', ', ').replace('-', ' ')} cannot be chosen"
        yield Case(f"forbidden-{name.replace(',', '+')}", title, play)
    if pinned:
        yield case("crossed-presses", "both dials are pushed at once", corners.cross_presses, small, "duel")
        for name, title, trouble in link.TROUBLES:
            yield case(name, title, partial(link.play, trouble), small, "duel one-hit-sink", "virtual", "link-faults")
    yield case("guest-meddles", "the guest chooses nothing", corners.let_the_guest_meddle, small, "duel")
    yield case("swapped-clips", "longer and shorter clips are installed", corners.swap_clips, small, "solo", "clips")
    yield case(
        "swapped-clips-muted", "clips are swapped with the volume off", corners.swap_clips_muted, small, "solo", "clips"
    )
    for n in (small, large):
        yield case(
            f"every-cell-{n}",
            f"every cell of {n}×{n} is fired at",
            corners.fire_at_every_cell,
            n,
            "duel salvo" if pinned else "duel",
        )
    for n in manual.fleets:
        yield case(f"shuffles-{n}", f"many auto layouts on {n}×{n}", corners.shuffle_often, n, "solo")
    if [manual.ships[name] for name in manual.fleets[6]] == [REV_D.ships[name] for name in REV_D.fleets[6]]:
        if pinned:
            yield case(
                "last-cell", "a volley is capped by the one cell left", corners.run_out_of_cells, 6, "duel salvo"
            )
        for rules in ("default", "salvo"):
            title = f"the enemy fleet does not show, {rules} rules"
            yield case(f"hidden-fleet-{rules}", title, secrets.hides_the_enemy, 6, f"duel {rules}")
        yield case("hidden-fleet-solo", "the computer's fleet does not show", secrets.hides_the_computer, 6, "solo")
        for name, volume in (("aloud", None), ("muted", 0)):
            hides = partial(secrets.hides_a_sinking, volume)
            yield case(f"hidden-sinking-{name}", f"a sinking does not show, {name}", hides, 6, "duel no-announce-sunk")
    yield case(
        "fair-pairs", "the same answers get the same shots", fairness.same_answers_same_shots, middling, "solo", "seed"
    )
    yield case("fair-odds", "the computer's first hit comes by chance", fairness.first_hits_by_chance, small, "solo")
    yield case("fair-hunt", "the computer works around a hit", fairness.works_around_a_hit, small, "solo")
    title = "the computer searches again after a sinking"
    for name, rules in (("", "fire-again"), ("-one-hit-sink", "fire-again,one-hit-sink")):
        if pinned or not name:
            yield case(f"fair-search{name}", title, fairness.searches_again, middling, f"solo {rules}")
