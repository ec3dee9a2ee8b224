"""One fleet under fire, as far as the judge knows it. The engine says what has sunk."""

from collections.abc import Callable, Iterator
from itertools import filterfalse
from typing import NamedTuple

from rig.core.cells import Cell
from rig.engine.fleets import Fleet, Ship, occupied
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
        self.own = self.chart.copy()
        for key in self.ships:
            self.own[key] = SHIP
        self.hits: list[int] = []
        self.misses: list[int] = []
        self.marked: list[int] = []
        self.named: list[str] = []
        self.shots = self.blows = 0  # at open cells, and those that struck a ship
        self._struck: frozenset[Cell] = frozenset()
        self._waiting: list[tuple[frozenset[Cell], Test, Objection]] = []
        self._waters: list[Waters] | None = None  # These three hold until the next hit, or a reading is ruled out.
        self._wrecks: frozenset[int] | None = None
        self._firepowers: set[int] | None = None
        self._hulls = set[Ship]().union(*fleets)

    def mark(self, key: int, *, hit: bool) -> None:
        self.chart[key] = self.own[key] = HIT if hit else MISS
        (self.hits if hit else self.misses).append(key)
        self.marked.append(key)
        if hit:
            self._struck |= {self.board.cell[key]}
            self._keep(self.fleets)

    def waters(self) -> list[Waters]:
        if self._waters is None:
            self._waters = [Waters(self.rules, fleet, self._struck) for fleet in self.fleets]
        return self._waters

    def _keep(self, fleets: tuple[Fleet, ...]) -> None:
        if fleets != self.fleets:
            self.fleets, self._hulls = fleets, set[Ship]().union(*fleets)
        self._waters = self._wrecks = self._firepowers = None

    def narrow(self, test: Test, objection: Objection) -> Objection | None:
        """Keep the readings that pass. The objection comes back if none does."""
        if not self.fleets:
            self._waiting.append((self._struck, test, objection))
        elif not (kept := [*filter(test, self.waters())]):
            return objection
        elif len(kept) < len(self.fleets):
            self._keep(tuple(each.fleet for each in kept))
        return None

    def uncover(self, fleets: tuple[Fleet, ...]) -> Objection | None:
        """Take these readings of the hidden fleet, unless all contradict an answer that it gave."""
        waters: list[Waters] = []
        for struck, test, objection in self._waiting:
            if not waters or waters[0].fired is not struck:
                waters = [Waters(self.rules, each, struck) for each in fleets]
            if not (waters := [*filter(test, waters)]):
                return objection
            if len(waters) < len(fleets):
                fleets = tuple(each.fleet for each in waters)
        self._keep(fleets)
        self.ships = self.board.keys(occupied(fleets[0]))
        return None

    def wrecks(self) -> frozenset[int]:
        """The keys of ships that may have sunk. Of a hidden fleet, any that was hit."""
        if not self.fleets:
            return frozenset(self.hits if self.named or self.rules.one_hit_sink else ())
        if self._wrecks is None:
            self._wrecks = self.board.keys(occupied(self._sunk_in_any()))
        return self._wrecks

    def maybe_sunk(self) -> set[str]:
        return {ship.name for ship in self._sunk_in_any()}

    def _sunk_in_any(self) -> Iterator[Ship]:
        return filter(Waters(self.rules, (), self._struck).is_sunk, self._hulls)

    def mark_wreck(self, key: int) -> None:
        """A cell has turned red with its ship, which rules out the readings in which it is another's."""
        wrecks = {ship for ship in self._sunk_in_any() if self.board.cell[key] in ship.cells}
        self._keep(tuple(filterfalse(wrecks.isdisjoint, self.fleets)))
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
        if self._firepowers is None:
            self._firepowers = {each.firepower for each in self.waters()} or {*range(1, len(self.rules.ships) + 1)}
        return self._firepowers


def has_sunk(name: str, waters: Waters) -> bool:
    for ship in waters.fleet:
        if ship.name == name:
            return waters.is_sunk(ship)
    return False


def sunk(waters: Waters) -> set[str]:
    return {ship.name for ship in filter(waters.is_sunk, waters.fleet)}
