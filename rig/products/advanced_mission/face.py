"""The two keypads and the on/off key, as the test port numbers them."""

from collections.abc import Iterator

from rig.core.cells import Cell
from rig.core.errors import InputError, suggest
from rig.core.face import Face, Key
from rig.files.words import fold, quoted

PLANE_KEYS = ("recon-1", "recon-2")
TOP_ROW = ("carrier", "battleship", "destroyer", "submarine", *PLANE_KEYS, "gun")
NUMBERS = tuple(map(str, range(1, 15)))
LETTERS = tuple("ABCDEFGHIJ")
_ROWS = (TOP_ROW, NUMBERS, ("cancel", "scan", *LETTERS, "fire", "repeat"))

ENTRY_KEYS = frozenset((*LETTERS, *NUMBERS))
CELL_AT = {(a, b): Cell(row, column) for row, a in enumerate(LETTERS) for column, b in enumerate(NUMBERS)}
KEYPAD = tuple(name for row in _ROWS for name in row)
POWER = 2 * len(KEYPAD)
KEYS = tuple({name: pad * len(KEYPAD) + n for n, name in enumerate(KEYPAD)} | {"power": POWER} for pad in (0, 1))
KEY_AT = (*((pad, name) for pad in (0, 1) for name in KEYPAD), (0, "power"))  # each key's keypad, and its name there

_SPELLINGS = {fold(name): name for name in KEYS[0]}


def _keys() -> Iterator[Key]:
    for pad in (0, 1):
        for y, row in enumerate(_ROWS):
            width = len(NUMBERS) // len(row)
            for x, name in enumerate(row):
                yield Key(KEYS[pad][name], f"P{pad + 1} {name}", x * width, 4 * pad + y, width, name)
    yield Key(POWER, "power", len(NUMBERS) + 0.5, 0, 2, "on/off")


FACE = Face(tuple(_keys()))


def read_key(typed: str) -> str:
    if (name := _SPELLINGS.get(fold(typed))) is None:
        raise InputError(f"no key {quoted(typed)}; {suggest(typed, KEYS[0])}")
    return name


def keys_for(cell: Cell) -> tuple[str, str]:
    return LETTERS[cell.row], NUMBERS[cell.column]
