"""One fleet under fire, as far as the oracle knows it."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import cache
from typing import NamedTuple, Self

from rig.core.cells import Cell
from rig.engine.fleets import Fleet, berths, occupied
from rig.engine.rules import Rules
from rig.engine.waters import Shot, Waters
from rig.products.oceanbattle.model.view import EXPLODING, HIT, MISS, SHIP, empty_board, painted, showing
from rig.products.oceanbattle.setup import SHIPS


class Answer(NamedTuple):
    """`struck` are the cells that change. `wreck` is a shot at a sunk ship, and `secret` a sinking not announced."""

    shot: Shot
    struck: frozenset[Cell]
    wreck: bool = False
    secret: bool = False


class Side(NamedTuple):
    """`fleets` are the readings that still fit. The computer's fleet has none until the reveal.

    `chart` is the board as the enemy sees it, and `own` as its owner does.
    """

    rules: Rules
    fleets: tuple[Fleet, ...]
    cells: frozenset[Cell]
    chart: bytes
    own: bytes
    fired: frozenset[Cell] = frozenset()
    hits: frozenset[Cell] = frozenset()
    announced: tuple[str, ...] = ()

    @classmethod
    def of(cls, rules: Rules, fleets: tuple[Fleet, ...]) -> Self:
        cells, board = occupied(fleets[0] if fleets else ()), empty_board(rules.rows)
        return cls(rules, fleets, cells, board, painted(board, cells, SHIP))

    def answers(self, cell: Cell, shown: bytes, waiting: Iterable[Cell]) -> Iterator[tuple[Answer, "Side"]]:
        """Each answer that a shot may get, with this side after it."""
        if not self.fleets:
            for answer in self._hidden_answers(cell, shown, waiting):
                yield answer, self._after(answer, ())
        elif cell not in self.cells:
            answer = Answer(Shot(cell, "miss"), frozenset([cell]))
            yield answer, self._after(answer, self.fleets)
        else:
            yield from self._hit_answers(cell)

    def _hit_answers(self, cell: Cell) -> Iterator[tuple[Answer, "Side"]]:
        outcomes: dict[tuple[Shot, frozenset[Cell]], list[Waters]] = defaultdict(list)
        for fleet in self.fleets:
            shot, after = Waters(self.rules, fleet, self.fired).receive(cell)
            outcomes[shot, after.fired].append(after)
        for (shot, fired), waters in outcomes.items():
            ship = next(ship for ship in waters[0].fleet if cell in ship.cells)
            wreck = Waters(self.rules, waters[0].fleet, self.fired).is_sunk(ship)
            secret = shot.result == "hit" and not wreck and waters[0].is_sunk(ship)
            answer = Answer(shot, fired - self.fired | {cell}, wreck, secret)
            yield answer, self._after(answer, tuple(each.fleet for each in waters))

    def _hidden_answers(self, cell: Cell, shown: bytes, waiting: Iterable[Cell]) -> Iterator[Answer]:
        rules, alone = self.rules, frozenset([cell])
        if cell in self.fired:
            yield Answer(Shot(cell, "hit"), alone, wreck=True)
            return
        yield Answer(Shot(cell, "miss"), alone)
        if not (rules.one_hit_sink and rules.announce_sunk):
            yield Answer(Shot(cell, "hit"), alone)
        if not rules.announce_sunk or EXPLODING not in shown:
            return
        # Under One-Hit Sink the wreck shows whole, but for cells that still wait for their shot.
        sure = showing(shown, EXPLODING) | alone if rules.one_hit_sink else alone
        possible = sure.union(waiting) - self.fired if rules.one_hit_sink else self.hits | alone
        for name in rules.names:
            if name not in self.announced and SHIPS[name] <= len(possible):
                lines = [line for line in _berths_through(rules.rows, SHIPS[name], cell) if sure <= line <= possible]
                for struck in lines if rules.one_hit_sink else [alone] * bool(lines):
                    yield Answer(Shot(cell, "sunk", name), struck)

    def _after(self, answer: Answer, fleets: tuple[Fleet, ...]) -> "Side":
        shot, struck = answer.shot, answer.struck
        look, hits = (MISS, self.hits) if shot.result == "miss" else (HIT, self.hits | struck)
        announced = (*self.announced, shot.ship) if shot.ship else self.announced
        chart, own = painted(self.chart, struck, look), painted(self.own, struck, look)
        return Side(self.rules, fleets, self.cells, chart, own, self.fired | struck, hits, announced)

    def fates(self) -> Iterator[tuple[bool, "Side"]]:
        """Whether the whole fleet is sunk. If that cannot be told yet, both."""
        rules = self.rules
        if rules.announce_sunk:
            yield len(self.announced) == len(rules.ships), self
        elif not rules.one_hit_sink or not len(rules.ships) <= len(self.hits) < sum(rules.ships):
            yield len(self.hits) == sum(rules.ships), self
        elif not self.fleets:
            yield from ((False, self), (True, self))
        else:
            yield from ((bool(sunk), side) for sunk, side in self._split("all_sunk"))

    def firepowers(self) -> Iterator[tuple[int | None, "Side"]]:
        """The shots that this fleet gets in a turn. None is a number that only the reveal will tell."""
        if not self.rules.salvo:
            yield 1, self
        elif self.rules.announce_sunk or not self.hits:
            yield len(self.rules.ships) - len(self.announced), self
        elif not self.fleets:
            yield None, self
        else:
            yield from self._split("firepower")

    def _split(self, quality: str) -> Iterator[tuple[int, "Side"]]:
        groups: dict[int, list[Fleet]] = defaultdict(list)
        for fleet in self.fleets:
            groups[getattr(Waters(self.rules, fleet, self.fired), quality)].append(fleet)
        return ((value, self._replace(fleets=tuple(fleets))) for value, fleets in groups.items())


@cache
def _berths_through(size: int, length: int, cell: Cell) -> tuple[frozenset[Cell], ...]:
    return tuple(line for line in berths(size, size, length) if cell in line)
