"""The manual's own facts and bounds. A profile's `revision` changes the facts; nothing widens the bounds."""

from collections.abc import Mapping
from dataclasses import dataclass, field

# In ms. Each is the loosest fair reading of the manual's words; docs/oceanbattle.md has those.
TITLE_WITHIN = 10_000
AIM_LEEWAY = 1_000
QUICK = 1_000
SAME_INSTANT = 100
LONGEST_PAUSE = 10_000
REVEAL_WITHIN = 30_000
NOTICED_WITHIN = 500

QUOTED = {
    "bent": "SHIPS MUST BE IN A STRAIGHT LINE",
    "stand_by": "STAND BY FOR OTHER PLAYER",
    "your_shots": "YOUR SHOTS",
    "your_fleet": "YOUR FLEET",
    "already_fired": "ALREADY FIRED",
    "you_sank": "YOU SANK THEIR {ship}",
}
# The word by which each rule is known, however its name is shortened.
RULE_WORDS = {
    "fire_again": r"again",
    "salvo": r"salvo",
    "one_hit_sink": r"(?:one|1)\W?hit",
    "ships_can_touch": r"touch",
    "announce_sunk": r"announc",
}


@dataclass(frozen=True, eq=False)
class Manual:
    """`ships` have their lengths, and `names` are those that the screen gives a ship, where they are not its own."""

    ships: Mapping[str, int]
    fleets: Mapping[int, tuple[str, ...]]
    aim: int = 5_000
    revision: str = ""
    names: Mapping[str, str] = field(default_factory=dict)

    def name(self, ship: str) -> str:
        return self.names.get(ship, ship.upper())


_SHIPS = {
    "Mega Carrier": 6,
    "AntiSub Cruiser": 5,
    "Battleship": 4,
    "Frigate": 4,
    "Submarine": 3,
    "Destroyer": 3,
    "Patrol Boat": 2,
    "Torpedo Boat": 2,
}
REV_D = Manual(
    _SHIPS,
    {
        6: ("Submarine", "Patrol Boat", "Torpedo Boat"),
        8: ("Battleship", "Submarine", "Destroyer", "Patrol Boat"),
        10: ("AntiSub Cruiser", "Battleship", "Submarine", "Destroyer", "Patrol Boat"),
        12: tuple(_SHIPS),
    },
)
