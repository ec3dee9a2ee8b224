"""Counts by cell over many draws, and the rows, columns and cells that they never reached."""

from collections import Counter
from collections.abc import Collection, Iterable
from functools import cache
from math import sqrt

from rig.core.cells import Cell
from rig.core.results import HeatMap
from rig.judging.clauses import Clause
from rig.soak.case import FALSE_ALARM, Soak

SLACK = 0.5  # a unit counts as fair if it uses each part at least this often, against even draws
_UNEVEN = 6  # standard deviations
_MOST_NAMED = 6


class Tally:
    """For each row, column and cell of a board, how many draws touched it. The `spared` cells need never be."""

    def __init__(self, rows: int, columns: int) -> None:
        self.rows, self.columns = rows, columns
        self.draws = 0
        self.counts: Counter[str] = Counter()
        self.spared: Collection[Cell] = ()

    def add(self, cells: Iterable[Cell]) -> None:
        self.draws += 1
        self.counts.update({part for cell in cells for part in _parts(cell)})

    def heat_map(self, title: str) -> HeatMap:
        rows = [[str(Cell(row, column)) for column in range(self.columns)] for row in range(self.rows)]
        return HeatMap(title, tuple(tuple(self.counts[name] for name in row) for row in rows), self.draws)

    def unused(self, fair: "Tally") -> list[str]:
        """What the reference's draws touched, and these never did."""
        spared = set(map(str, self.spared))
        return [
            part for part in self._all_parts() if fair.counts[part] and not self.counts[part] and part not in spared
        ]

    def undecided(self, fair: "Tally") -> bool:
        """Whether more draws are needed. A fair unit soon uses every part, so only a biased one takes long."""
        return bool(self.unused(fair)) and self._chance(fair, SLACK) >= FALSE_ALARM

    def judge(
        self, soak: Soak, fair: "Tally", clause: Clause, what: str, slack: float = SLACK, *, quiet: bool = False
    ) -> None:
        """Fail a part that no draw touched, if that is beyond chance. Mere unevenness is only noted.

        `fair` holds a reference's draws, and `what` names these, as in "auto layouts on 8×8". Too few draws to tell
        are no check. A `quiet` tally is shown only if it fails.
        """
        stand, unused = soak.stand, self.unused(fair)
        biased = soak.too_unlikely(self._chance(fair, slack))
        if biased or not quiet:
            stand.heat_maps.append(self.heat_map(what))
        if biased:
            names = ", ".join(unused[:_MOST_NAMED]) + (" and more" if unused[_MOST_NAMED:] else "")
            report = stand.fail if clause.kind == "manual" else stand.differ
            report(clause, "every row, column and cell in use", f"{self.draws:,} {what} never used {names}")
        elif not unused:
            if clause.kind == "manual" or not stand.product.manual_only:
                stand.passed(clause.id)
            part = max(self._all_parts(), key=lambda each: self._deviation(fair, each))
            if not quiet and self._deviation(fair, part) > _UNEVEN:
                share, usual = self.counts[part] / self.draws, fair.counts[part] / fair.draws
                stand.notes.append(f"{what} are uneven: {share:.0%} use {part}, against {usual:.0%} of even draws")

    def _chance(self, fair: "Tally", slack: float) -> float:
        """At most this, that a fair unit leaves out a part as common as one that this unit has."""
        most = max((fair.counts[part] / fair.draws for part in self.unused(fair)), default=0)
        return min(1, len(self._all_parts()) * (1 - slack * most) ** self.draws)

    def _deviation(self, fair: "Tally", part: str) -> float:
        pooled = (self.counts[part] + fair.counts[part]) / (self.draws + fair.draws)
        spread = sqrt(pooled * (1 - pooled) * (1 / self.draws + 1 / fair.draws))
        return abs(self.counts[part] / self.draws - fair.counts[part] / fair.draws) / spread if spread else 0

    def _all_parts(self) -> list[str]:
        return _parts_of_board(self.rows, self.columns)


@cache
def _parts_of_board(rows: int, columns: int) -> list[str]:
    cells = [_parts(Cell(row, column)) for row in range(rows) for column in range(columns)]
    return [part for kind in zip(*cells, strict=True) for part in dict.fromkeys(kind)]


@cache
def _parts(cell: Cell) -> tuple[str, str, str]:
    name = str(cell)
    return f"row {name[0]}", f"column {name[1:]}", name
