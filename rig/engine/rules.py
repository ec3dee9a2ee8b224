"""What a game is played by: the board, the fleet and the switches."""

from collections.abc import Sequence
from dataclasses import KW_ONLY, dataclass, replace
from functools import cached_property, lru_cache
from typing import Literal, get_args

from rig.core.cells import MAX_ROWS, Cell, parse_cell
from rig.core.errors import InputError, suggest

MAX_COLUMNS = 99
SWITCHES = ("fire_again", "salvo", "one_hit_sink", "ships_can_touch", "announce_sunk")

Repeats = Literal["refuse", "miss", "same"]


@lru_cache(maxsize=16)
def _cells(rows: int, columns: int) -> tuple[Cell, ...]:
    return tuple(Cell(row, column) for row in range(rows) for column in range(columns))


@dataclass(frozen=True)
class Rules:
    """`ships` are lengths. `names` and `salvo_shots`, if given, go with them in order.

    A shot at a cell already fired is refused, or is a miss, or gets the same hit or miss again, as `repeats` says.
    """

    rows: int
    columns: int
    ships: Sequence[int]
    _: KW_ONLY
    fire_again: bool = False
    salvo: bool = False
    one_hit_sink: bool = False
    ships_can_touch: bool = True
    announce_sunk: bool = True
    repeats: Repeats = "refuse"
    names: Sequence[str] = ()
    salvo_shots: Sequence[int] = ()

    def __post_init__(self) -> None:
        count = len(self.ships)
        object.__setattr__(self, "ships", tuple(self.ships))
        object.__setattr__(self, "names", tuple(self.names) or tuple(f"ship {n + 1}" for n in range(count)))
        object.__setattr__(self, "salvo_shots", tuple(self.salvo_shots) or (1,) * count)
        if not (1 <= self.rows <= MAX_ROWS and 1 <= self.columns <= MAX_COLUMNS):
            raise InputError(f"a board has 1 to {MAX_ROWS} rows and 1 to {MAX_COLUMNS} columns, not {self.size}")
        if not self.ships:
            raise InputError("a fleet needs at least one ship")
        if min(self.ships) < 1 or max(self.ships) > max(self.rows, self.columns):
            raise InputError(f"a ship on a {self.size} board is 1 to {max(self.rows, self.columns)} cells long")
        if sum(self.ships) > self.rows * self.columns:
            raise InputError(f"a fleet of {sum(self.ships)} cells does not fit on a {self.size} board")
        if not len(self.names) == len(set(self.names)) == len(self.salvo_shots) == count or min(self.salvo_shots) < 1:
            raise InputError("each ship needs a name of its own, and at least one salvo shot")
        if self.salvo and self.fire_again:
            raise InputError("Salvo and Fire Again cannot both be on")
        if self.repeats not in get_args(Repeats):
            raise InputError(f'no policy "{self.repeats}" for repeats; {suggest(self.repeats, get_args(Repeats))}')

    @property
    def size(self) -> str:
        return f"{self.rows}×{self.columns}"

    @cached_property
    def cells(self) -> tuple[Cell, ...]:
        """Every cell of the board, row by row."""
        return _cells(self.rows, self.columns)

    def on_board(self, cell: Cell) -> bool:
        return 0 <= cell.row < self.rows and 0 <= cell.column < self.columns

    def cell(self, cell: Cell | str) -> Cell:
        """A cell of this board, from a name such as "B2"."""
        if isinstance(cell, str):
            return parse_cell(cell, self.rows, self.columns)
        if not self.on_board(cell):
            raise InputError(f"no cell {cell!r} on a {self.size} board")
        return cell


_CLASSIC = Rules(10, 10, (5, 4, 3, 3, 2), names=("Carrier", "Battleship", "Cruiser", "Submarine", "Destroyer"))

# The rules of the game on paper.
PRESETS = {
    "classic": _CLASSIC,
    "salvo": replace(_CLASSIC, salvo=True),
    "hit-again": replace(_CLASSIC, fire_again=True),
    "salvo-carrier": replace(_CLASSIC, salvo=True, salvo_shots=(2, 1, 1, 1, 1)),
}
