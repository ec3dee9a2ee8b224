"""One fleet under fire, as far as the judge knows it. The engine says what has sunk."""

from collections.abc import Callable
from typing import NamedTuple

from rig.core.cells import Cell
from rig.engine.fleets import Fleet, occupied
from rig.engine.rules import Rules
from rig.engine.waters import Waters
from rig.judging.clauses import Clause
from rig.products.oceanbattle.face import CELLS, Board
from rig.products.oceanbattle.reader.lights import HIT, MISS, SHIP, WATER


class Objection(NamedTuple):
    clause: Clause
    expected: str
    saw: str


Test = Callable[[Waters], object]


class Side:
    """`fleets` are the readings that still fit. The computer's fleet has none until the reveal, and its tests wait.

    `chart` is the board as the enemy sees it, and `own` as its owner does. `named` are the ships announced sunk.
    """

    def __init__(self, rules: Rules, board: Board, fleets: tuple[Fleet, ...]) -> None:
        self.rules, self.board, self.fleets = rules, board, fleets
        self.ships = board.keys(occupied(fleets[0])) if fleets else frozenset()
        self.chart = bytearray([WATER]) * len(CELLS)
        self.own = bytearray(SHIP if key in self.ships else WATER for key in range(len(CELLS)))
        self.hits: list[int] = []
        self.misses: list[int] = []
        self.named: list[str] = []
        self.shots = 0
        self._struck: frozenset[Cell] = frozenset()
        self._waiting: list[tuple[frozenset[Cell], Test, Objection]] = []

    def mark(self, key: int, *, hit: bool) -> None:
        self.chart[key] = self.own[key] = HIT if hit else MISS
        (self.hits if hit else self.misses).append(key)
        if hit:
            self._struck |= {self.board.cell[key]}

    def waters(self) -> list[Waters]:
        return [Waters(self.rules, fleet, self._struck) for fleet in self.fleets]

    def narrow(self, test: Test, objection: Objection) -> Objection | None:
        """Keep the readings that pass. The objection comes back if none does."""
        if not self.fleets:
            self._waiting.append((self._struck, test, objection))
        elif kept := tuple(each.fleet for each in self.waters() if test(each)):
            self.fleets = kept
        else:
            return objection
        return None

    def uncover(self, fleets: tuple[Fleet, ...]) -> Objection | None:
        """Take these readings of the hidden fleet, unless all contradict an answer that it gave."""
        for struck, test, objection in self._waiting:
            if not (fleets := tuple(each for each in fleets if test(Waters(self.rules, each, struck)))):
                return objection
        self.fleets, self.ships = fleets, self.board.keys(occupied(fleets[0]))
        return None

    def wrecks(self) -> frozenset[int]:
        """The keys of ships that may have sunk. Of a hidden fleet, any that was hit."""
        if not self.fleets:
            return frozenset(self.hits if self.named or self.rules.one_hit_sink else ())
        return self.board.keys(occupied(ship for each in self.waters() for ship in each.fleet if each.is_sunk(ship)))

    def mark_wreck(self, key: int) -> None:
        """A cell has turned red with its ship, which rules out the readings in which it is another's."""
        cell = self.board.cell[key]
        self.fleets = tuple(each.fleet for each in self.waters() if cell in occupied(filter(each.is_sunk, each.fleet)))
        self.mark(key, hit=True)

    def may_be_a_wreck(self, key: int) -> bool:
        return not self.fleets or key in self.wrecks()

    def fates(self) -> set[bool]:
        """Whether the whole fleet is sunk. If that cannot be told yet, both."""
        rules = self.rules
        if len(self.hits) < (len(rules.ships) if rules.one_hit_sink else sum(rules.ships)):
            return {False}
        if self.fleets:
            return {each.all_sunk for each in self.waters()}
        surely = len(self.hits) >= sum(rules.ships) or len(self.named) == len(rules.ships)
        return {True} if surely else {False, True}

    def firepowers(self) -> set[int]:
        if not self.rules.salvo:
            return {1}
        return {each.firepower for each in self.waters()} or set(range(1, len(self.rules.ships) + 1))


def has_sunk(name: str, waters: Waters) -> bool:
    return name in sunk(waters)


def sunk(waters: Waters) -> set[str]:
    return {ship.name for ship in waters.fleet if waters.is_sunk(ship)}
