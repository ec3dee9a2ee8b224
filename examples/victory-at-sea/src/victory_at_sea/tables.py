"""The figures that the rule book holds. The user supplies all of them."""

from dataclasses import dataclass
from pathlib import Path

from rig.files.yaml import Node, check_format, read_yaml

REPAIRABLE = ("engine", "weapons", "crew")
VITAL = "vital systems"


@dataclass(frozen=True)
class Weapon:
    """Its arc runs clockwise from `arc_from` to `arc_to`, in degrees from the bow."""

    range: float
    arc_from: float
    arc_to: float
    damage_dice: int


@dataclass(frozen=True)
class ShipClass:
    flank_speed: float
    weapons: dict[str, Weapon]


@dataclass(frozen=True)
class Tables:
    classes: dict[str, ShipClass]
    modifiers: dict[str, int]
    area_by_roll: dict[int, str]
    escalating_scores: dict[str, set[int]]


def read_tables(path: Path) -> Tables:
    top = read_yaml(path).fields(["classes", "modifiers", "critical_areas", "escalation"], ["format"])
    check_format(top.get("format"), newest=1)
    return Tables(
        classes={name.text(): _ship_class(node) for name, node in top["classes"].entries()},
        modifiers={name.text(): node.integer() for name, node in top["modifiers"].entries()},
        area_by_roll=_area_by_roll(top["critical_areas"]),
        escalating_scores={
            area: {score.integer(low=1) for score in scores.items()}
            for area, scores in top["escalation"].fields(REPAIRABLE).items()
        },
    )


def _ship_class(node: Node) -> ShipClass:
    given = node.fields(["flank_speed", "weapons"])
    weapons = {name.text(): _weapon(weapon) for name, weapon in given["weapons"].entries()}
    return ShipClass(given["flank_speed"].number(low=1), weapons)


def _weapon(node: Node) -> Weapon:
    given = node.fields(["range", "arc_from", "arc_to", "damage_dice"])
    arc_from, arc_to = given["arc_from"].number(-360, 360), given["arc_to"].number(-360, 360)
    return Weapon(given["range"].number(low=0), arc_from, arc_to, given["damage_dice"].integer(low=0))


def _area_by_roll(node: Node) -> dict[int, str]:
    areas = {10: VITAL}
    for area, rolls in node.fields(REPAIRABLE).items():
        for item in rolls.items():
            if (roll := item.integer(1, 9)) in areas:
                raise item.error(f"a roll of {roll} already means {areas[roll]}")
            areas[roll] = area
    if missing := [str(roll) for roll in range(1, 10) if roll not in areas]:
        raise node.error(f"no area is given for a roll of {', '.join(missing)}")
    return areas
