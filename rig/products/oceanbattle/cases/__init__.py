"""The matrix: every configuration, and the checks that need games of their own."""

from functools import partial

from rig.harness.product import Case
from rig.products.oceanbattle.cases import corners, fairness, secrets
from rig.products.oceanbattle.cases.configuration import play_configuration
from rig.products.oceanbattle.setup import EXCLUSIVE, FLEETS, Setup, all_setups, name_switches, switch_sets


def all_cases() -> list[Case]:
    return [*map(_configuration, all_setups()), *_forbidden(), *_corners(), *_secrets()]


def _configuration(setup: Setup) -> Case:
    configuration = setup.configuration
    return Case(
        configuration.id, configuration.title, partial(play_configuration, setup), setup.units, (), configuration
    )


def _forbidden() -> list[Case]:
    names = {switches: name_switches(switches) for switches in switch_sets() if switches >= EXCLUSIVE}
    return [
        Case(
            f"forbidden-{name.replace(',', '+')}",
            f"{name.replace(',', ', ').replace('-', ' ')} cannot be chosen",
            partial(corners.try_forbidden, switches),
        )
        for switches, name in names.items()
    ]


def _corners() -> list[Case]:
    return [
        Case("crossed-presses", "both dials are pushed at once", corners.cross_presses, units=2),
        Case("last-cell", "a volley is capped by the one cell left", corners.run_out_of_cells, units=2),
        Case("swapped-clips", "longer and shorter clips are installed", corners.swap_clips, needs=("clips",)),
        *(
            Case(f"every-cell-{n}", f"every cell of {n}×{n} is fired at", partial(corners.fire_at_every_cell, n), 2)
            for n in (6, 12)
        ),
        *(Case(f"shuffles-{n}", f"many auto layouts on {n}×{n}", partial(corners.shuffle_often, n)) for n in FLEETS),
    ]


def _secrets() -> list[Case]:
    return [
        *(
            Case(
                f"hidden-fleet-{rules}",
                f"the enemy fleet does not show, {rules} rules",
                partial(secrets.hides_the_enemy, rules),
                2,
            )
            for rules in ("default", "salvo")
        ),
        Case("hidden-fleet-solo", "the computer's fleet does not show", secrets.hides_the_computer),
        *(
            Case(
                f"hidden-sinking-{name}",
                f"a sinking does not show, {name}",
                partial(secrets.hides_a_sinking, volume),
                2,
            )
            for name, volume in (("aloud", 5), ("muted", 0))
        ),
        Case("fair-pairs", "the same answers get the same shots", fairness.same_answers_same_shots, needs=("seed",)),
        Case("fair-odds", "the computer's first hit comes by chance", fairness.first_hits_by_chance),
        *(
            Case(
                f"fair-search{name}",
                "the computer searches again after a sinking",
                partial(fairness.searches_again, on),
            )
            for name, on in (("", False), ("-one-hit-sink", True))
        ),
    ]
