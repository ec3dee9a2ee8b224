"""What one ship may do: move, attack, take critical hits and mend them."""

import math
from collections import Counter
from dataclasses import dataclass, field

from rig.core.referee import Logged
from victory_at_sea.tables import REPAIRABLE, VITAL, ShipClass, Tables, Weapon

AREAS = (*REPAIRABLE, VITAL)

_LEAST_MOVE = 1
_STRAIGHT_BEFORE_TURN = 2
_SHARPEST_TURN = 45
_TO_HIT = 4
_TO_ESCALATE = 4
_BEYOND_REPAIR = 6
_REPAIRED_BY_ROLL = {5: 1, 6: 2}
_SLACK = 1e-6  # for rounding, so that a move of exactly the flank speed is legal


class RuleError(Exception):
    """The event is well formed, but the rules forbid it."""


@dataclass
class Ship:
    """Its bridge is at `x` inches east and `y` north. Its heading is in degrees clockwise from north."""

    name: str
    player: int
    kind: ShipClass
    x: float
    y: float
    heading: float
    scores: Counter[str] = field(default_factory=Counter)

    def move(self, legs: Logged) -> None:
        total = straight = 0.0
        for leg in legs:
            leg.fields(["ahead", "turn"])
            ahead, turn = leg["ahead"].number(), leg.get("turn", 0).number()
            if ahead < 0:
                raise RuleError(f"{self.name} cannot move astern")
            self.x += ahead * math.sin(math.radians(self.heading))
            self.y += ahead * math.cos(math.radians(self.heading))
            total, straight = total + ahead, straight + ahead
            if abs(turn) > _SHARPEST_TURN:
                raise RuleError(f"{self.name} turned {abs(turn):g} degrees at once, and may turn {_SHARPEST_TURN}")
            if turn:
                if straight < _STRAIGHT_BEFORE_TURN - _SLACK:
                    raise RuleError(f"{self.name} turned after {straight:g} in straight, not {_STRAIGHT_BEFORE_TURN}")
                self.heading, straight = self.heading + turn, 0.0
        if not _LEAST_MOVE - _SLACK <= total <= self.kind.flank_speed + _SLACK:
            raise RuleError(f"{self.name} moved {total:g} in, and must move {_LEAST_MOVE} to {self.kind.flank_speed:g}")

    def attack(self, target: "Ship", attack: Logged, tables: Tables) -> None:
        attack.fields(["weapon", "target", "modifiers", "rolls", "hits", "damage_rolls", "criticals"])
        weapon = self.kind.weapons[attack["weapon"].choice(self.kind.weapons)]
        self._check_reach(weapon, target)
        modifier = sum(tables.modifiers[name.choice(tables.modifiers)] for name in attack.get("modifiers", []))
        hits = sum(roll.integer(1, 6) + modifier >= _TO_HIT for roll in attack["rolls"])
        if (claimed := attack["hits"].integer(0, 999)) != hits:
            raise RuleError(f"the rolls, modified by {modifier:+}, make {hits} hit{'s' * (hits != 1)}, not {claimed}")
        damage = [roll.integer(1, 6) for roll in attack.get("damage_rolls", [])]
        if len(damage) != hits * weapon.damage_dice:
            raise RuleError(f"the hits roll {hits * weapon.damage_dice} damage dice, not {len(damage)}")
        for critical in attack.get("criticals", []):
            if not damage:
                raise RuleError("a critical hit needs a damage roll")
            target.take_critical(critical, tables)

    def _check_reach(self, weapon: Weapon, target: "Ship") -> None:
        east, north = target.x - self.x, target.y - self.y
        if (distance := math.hypot(east, north)) > weapon.range + _SLACK:
            raise RuleError(f"{target.name} is {distance:.2f} in away, beyond the weapon's range of {weapon.range:g}")
        bearing = (math.degrees(math.atan2(east, north)) - self.heading) % 360
        width = weapon.arc_to - weapon.arc_from
        if (bearing - weapon.arc_from + _SLACK) % 360 > (width if width >= 0 else width % 360) + 2 * _SLACK:
            raise RuleError(f"{target.name} bears {bearing:.1f} degrees from the bow, outside the weapon's arc")

    def take_critical(self, critical: Logged, tables: Tables) -> None:
        roll, claimed = critical["roll"].integer(1, 10), critical["area"].choice(AREAS)
        if claimed != (area := tables.area_by_roll[roll]):
            raise RuleError(f"a critical roll of {roll} means {area}, not {claimed}")
        self._change_score(area, +1, critical)

    def repair(self, event: Logged) -> None:
        area = event["area"].choice(AREAS)
        if area == VITAL or self.scores[area] >= _BEYOND_REPAIR:
            raise RuleError(f"the damage to {self.name}'s {area} is beyond repair")
        self._change_score(area, -_REPAIRED_BY_ROLL.get(event["roll"].integer(1, 6), 0), event)

    def escalate(self, area: str, event: Logged) -> None:
        self._change_score(area, int(event["roll"].integer(1, 6) >= _TO_ESCALATE), event)

    def _change_score(self, area: str, change: int, event: Logged) -> None:
        self.scores[area] = max(0, self.scores[area] + change)
        if (claimed := event["score"].integer(0, 999)) != self.scores[area]:
            raise RuleError(f"{self.name}'s {area} score becomes {self.scores[area]}, not {claimed}")
