"""A profile's `revision`: a change to the manual's own facts."""

from random import Random

from rig.engine.fleets import random_fleet
from rig.files.node import Node
from rig.products.oceanbattle.face import GRID
from rig.products.oceanbattle.manual import AIM_LEEWAY, REV_D, Manual
from rig.products.oceanbattle.setup import Setup

_SMALLEST_BOARD, _MOST_SHIPS = 5, 10


def read_revision(section: Node | None) -> Manual:
    if section is None:
        return REV_D
    given = section.fields(["name"], ["ships", "boards", "names", "aim"])
    if not (name := given["name"].text().strip()):
        raise given["name"].error("a revision needs a name, which its reports will give")
    ships, fleets, names = dict(REV_D.ships), dict(REV_D.fleets), {}
    for ship, length in given["ships"].entries() if "ships" in given else ():
        ships[next((each for each in ships if each.casefold() == ship.text().casefold()), ship.text())] = (
            length.integer(2, GRID)
        )
    for board, fleet in given["boards"].entries() if "boards" in given else ():
        listed = tuple(each.choice(ships) for each in fleet.one_or_more())
        if not len(set(listed)) == len(listed) <= _MOST_SHIPS:
            raise fleet.error(f"a fleet has up to {_MOST_SHIPS} ships, and none twice")
        fleets[board.integer(_SMALLEST_BOARD, GRID)] = listed
    if "names" in given:
        names = {ship: node.text().strip() for ship, node in given["names"].fields(optional=ships).items()}
    aim = given["aim"].duration() if "aim" in given else REV_D.aim
    if not 2 * AIM_LEEWAY <= aim <= 60_000:
        raise given["aim"].error("the aim lasts from 2 s to 1 min")
    manual = Manual(ships, dict(sorted(fleets.items())), aim, name, names)
    if len({manual.name(ship).casefold() for ship in ships} - {""}) < len(ships):
        raise section.error("each ship needs a name of its own")
    with given.get("boards", section).blamed():
        for size in fleets:  # Each must fit with Ships Can Touch off.
            random_fleet(Setup(size, switches=frozenset(), manual=manual).rules, Random(0))
    return manual
