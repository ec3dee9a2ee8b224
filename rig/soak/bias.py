"""Counts by cell over many draws, and the rows, columns and cells that they never reached."""

from collections import Counter
from collections.abc import Iterable, Iterator
from math import sqrt

from rig.core.cells import Cell
from rig.core.results import HeatMap
from rig.judging.clauses import Clause
from rig.soak.case import Soak

_UNEVEN = 6  # standard deviations


class Tally:
    """For each row, column and cell of a board, how many draws touched it."""

    def __init__(self, rows: int, columns: int) -> None:
        self.rows, self.columns = rows, columns
        self.draws = 0
        self.counts: Counter[str] = Counter()

    def add(self, cells: Iterable[Cell]) -> None:
        self.draws += 1
        self.counts.update({part for cell in cells for part in _parts(cell)})

    def heat_map(self, title: str) -> HeatMap:
        rows = [[str(Cell(row, column)) for column in range(self.columns)] for row in range(self.rows)]
        return HeatMap(title, tuple(tuple(self.counts[name] for name in row) for row in rows), self.draws)

    def judge(self, soak: Soak, fair: "Tally", clause: Clause, what: str, slack: float = 0.5) -> None:
        """Fail a part that no draw touched, if that is beyond chance. Mere unevenness is only noted.

        `fair` holds a reference's draws. A unit counts as fair if it touches each part at least `slack` times as often.
        `what` names the draws, as in "auto layouts on 8×8". Too few draws to tell are no check.
        """
        stand, parts = soak.stand, list(self._all_parts())
        stand.heat_maps.append(self.heat_map(what))
        chances = {part: len(parts) * (1 - slack * fair.counts[part] / fair.draws) ** self.draws for part in parts}
        unused = [part for part in parts if not self.counts[part]]
        if soak.too_unlikely(min((chances[part] for part in unused), default=1)):
            saw = f"{self.draws:,} {what} never used {', '.join(unused[:6])}{' and more' if unused[6:] else ''}"
            if clause.kind == "manual":
                stand.fail(clause, "every row, column and cell in use", saw)
            stand.differ(clause, "every row, column and cell in use", saw)
        elif not unused and (clause.kind == "manual" or not stand.product.manual_only):
            stand.passed(clause.id)
        part = max(parts, key=lambda each: self._deviation(fair, each))
        if not unused and self._deviation(fair, part) > _UNEVEN:
            share, usual = self.counts[part] / self.draws, fair.counts[part] / fair.draws
            stand.notes.append(f"{what} are uneven: {share:.0%} use {part}, against {usual:.0%} of even draws")

    def _deviation(self, fair: "Tally", part: str) -> float:
        pooled = (self.counts[part] + fair.counts[part]) / (self.draws + fair.draws)
        spread = sqrt(pooled * (1 - pooled) * (1 / self.draws + 1 / fair.draws))
        return abs(self.counts[part] / self.draws - fair.counts[part] / fair.draws) / spread if spread else 0

    def _all_parts(self) -> Iterator[str]:
        cells = [_parts(Cell(row, column)) for row in range(self.rows) for column in range(self.columns)]
        for kind in zip(*cells, strict=True):
            yield from dict.fromkeys(kind)


def _parts(cell: Cell) -> tuple[str, str, str]:
    name = str(cell)
    return f"row {name[0]}", f"column {name[1:]}", name
