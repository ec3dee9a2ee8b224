"""Places on a grid, named by a row letter and a column number."""

import re
from string import ascii_uppercase
from typing import NamedTuple

from rig.core.errors import InputError

MAX_ROWS = len(ascii_uppercase)
_NAME = re.compile(r"\s*([A-Za-z])\s*([0-9]{1,4})\s*")


class Cell(NamedTuple):
    """Counted from 0, so `Cell(0, 0)` is A1."""

    row: int
    column: int

    def __str__(self) -> str:
        return f"{ascii_uppercase[self.row]}{self.column + 1}"

    def __repr__(self) -> str:
        return str(self) if 0 <= self.row < MAX_ROWS else f"Cell({self.row}, {self.column})"


def parse_cell(name: str, rows: int, columns: int) -> Cell:
    if match := _NAME.fullmatch(name):
        cell = Cell(ascii_uppercase.index(match[1].upper()), int(match[2]) - 1)
        if cell.row < rows and 0 <= cell.column < columns:
            return cell
    raise InputError(
        f'no cell "{name}" on a {rows}×{columns} board (rows A–{ascii_uppercase[rows - 1]}, columns 1–{columns})'
    )
