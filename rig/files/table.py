"""CSV as spreadsheets save it: any separator, decimal commas, titles above the header, empty rows and notes."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from difflib import get_close_matches
from os import PathLike

from rig.core.errors import InputError, suggest
from rig.files.decimals import MARKS, Mark, is_ambiguous, read_number
from rig.files.text import MIB, read_text
from rig.files.words import fold, quoted

MAX_BYTES = 64 * MIB
MAX_TITLE_LINES = 100

_SEPARATORS = ",;\t|"
_ONE_COLUMN = "\0"  # no text file holds it
_UNIT = re.compile(r"[(\[][^()\[\]]*[)\]]\s*$")
_UNIT_CELL = re.compile(r"[(\[].*[)\]]|[-%]|[kcmuµμn]?(?:[mAVWsgNΩ]|Hz|ohm)|in|dB|°[CF]?")
_TOTALS = {"total", "subtotal", "sum", "average", "avg", "mean"}
_STATISTICS = {"min", "max", "median", "range", "count", "stdev", "std dev"}


@dataclass(frozen=True)
class Table:
    """The columns that were asked for. `lines` has each row's line, and `left_out` those of notes, units and totals."""

    file: str | PathLike[str]
    separator: str
    columns: dict[str, list[str]]
    lines: list[int]
    left_out: list[int]

    def labels(self, column: str) -> list[str]:
        """Names that differ only in letter case or spacing are one label, spelt as it first was."""
        spellings: dict[str, str] = {}
        return [spellings.setdefault(" ".join(cell.casefold().split()), cell) for cell in self._filled(column)]

    def numbers(self, column: str, mark: Mark | None = None, near: float | None = None) -> list[float]:
        """`mark` is the decimal mark, if known. `near` is about how large the numbers are, which can settle it."""
        cells = self._filled(column)
        mark = mark or self._decimal_mark(cells, near)
        values = []
        for line, cell in zip(self.lines, cells, strict=True):
            if (value := read_number(cell, mark)) is None:
                cause = f"{quoted(cell)} in the column {quoted(column)} is not a number"
                if any(read_number(cell, other) is not None for other in MARKS):
                    cause += f" with a decimal {mark}; use one decimal mark throughout"
                raise InputError(cause, self.file, line)
            values.append(value)
        return values

    def _filled(self, column: str) -> list[str]:
        cells = self.columns[column]
        if "" in cells:
            cause = f"the column {quoted(column)} is empty in this row; fill it in, or remove the row"
            raise InputError(cause, self.file, self.lines[cells.index("")])
        return cells

    def _decimal_mark(self, cells: list[str], near: float | None) -> Mark:
        for cell in cells:
            if len(fitting := [mark for mark in MARKS if read_number(cell, mark) is not None]) == 1:
                return fitting[0]
        if not (doubtful := [index for index, cell in enumerate(cells) if is_ambiguous(cell)]):
            return "point"
        cell = cells[doubtful[0]]
        seen: Mark = "comma" if "," in cell else "point"
        # 987 beside 1.012 is how thousands look where semicolons are the custom.
        like_thousands = any(len(other) == 3 and other.isdigit() for other in cells)
        customary = seen == "point" or self.separator == ";"
        if customary and not (like_thousands and self.separator != ","):
            return seen
        for mark in MARKS:
            if near and 0.1 < abs((read_number(cell, mark) or 0) / near) < 10:
                return mark
        raise InputError(
            f"the {seen} in {quoted(cell)} could mark decimals or thousands; say --decimal comma or --decimal point",
            self.file,
            self.lines[doubtful[0]],
        )


def read_table(path: str | PathLike[str], required: Sequence[str], optional: Sequence[str] = ()) -> Table:
    """The first of `required` is the column that every row is about. A header may add a unit, as in "Value (mm)"."""
    stream = io.StringIO(read_text(path, MAX_BYTES))
    header_line, separator, header = _find_header(stream, required, path)
    places = _places(header, required, optional, path, header_line)
    subject = places[required[0]]
    rows: dict[int, list[str]] = {}
    left_out = []
    for line, cells in _rows(stream, separator, path, header_line):
        if not any(cells) or cells[: len(header)] == header:
            continue
        cells += [""] * (len(header) - len(cells))
        if _is_note(cells, subject) or (not rows and _is_units(cells, subject)):
            left_out.append(line)
        elif any(cells[len(header) :]):
            hint = "; a decimal comma needs quotes, or semicolons between columns" if separator == "," else ""
            raise InputError(f"this row has more cells than the {len(header)} of the header{hint}", path, line)
        else:
            rows[line] = cells
    for line in _summaries(rows):
        left_out.append(line)
        del rows[line]
    if not rows:
        raise InputError("there are no rows below the header", path, header_line)
    columns = {name: [cells[place] for cells in rows.values()] for name, place in places.items()}
    return Table(path, separator, columns, list(rows), sorted(left_out))


def _find_header(stream: io.StringIO, required: Sequence[str], path: str | PathLike[str]) -> tuple[int, str, list[str]]:
    """The first line that names every required column, leaving the stream just after it."""
    wanted = set(map(fold, required))
    nearest: list[str] = []
    nearest_line, best = None, (0, 0)
    for line, text in zip(range(1, MAX_TITLE_LINES + 2), stream, strict=False):
        for separator in sorted(_SEPARATORS, key=text.count, reverse=True):
            cells = [
                cell.strip()
                for cell in next(csv.reader([text[:100_000]], delimiter=separator, skipinitialspace=True), [])
            ]
            found = wanted & {name for cell in cells for name in _names(cell)}
            if found == wanted:
                return line, separator if len(cells) > 1 else _ONE_COLUMN, cells
            if (score := (len(found), sum(cell[:1].isalpha() for cell in cells))) > best:
                nearest, nearest_line, best = cells, line, score
    missing = next(name for name in required if not any(fold(name) in _names(cell) for cell in nearest))
    shown = [quoted(cell)[1:-1] for cell in nearest[:20] if cell]
    hint = suggest(missing, shown) if shown else "the file has no header"
    raise InputError(f"no column {quoted(missing)}; {hint}", path, nearest_line)


def _names(heading: str) -> tuple[str, str]:
    return fold(heading), fold(_UNIT.sub("", heading[:200]))


def _places(
    header: list[str], required: Sequence[str], optional: Sequence[str], path: str | PathLike[str], line: int
) -> dict[str, int]:
    places = {}
    for name in (*required, *optional):
        matching = [place for place, heading in enumerate(header) if fold(name) in _names(heading)]
        if len(matching) > 1:
            raise InputError(f"{len(matching)} columns are named {quoted(name)}", path, line)
        if matching:
            places[name] = matching[0]
        elif close := get_close_matches(fold(name), map(fold, header), n=1, cutoff=0.7):
            raise InputError(f"is the column {quoted(close[0])} meant as {quoted(name)}? Rename it", path, line)
    return places


def _rows(
    stream: io.StringIO, separator: str, path: str | PathLike[str], above: int
) -> Iterator[tuple[int, list[str]]]:
    # Being strict, the reader refuses an unclosed quote instead of swallowing the rows after it.
    reader = csv.reader(
        (text.rstrip(" \n") + "\n" for text in stream), delimiter=separator, strict=True, skipinitialspace=True
    )
    line = above + 1
    try:
        for cells in reader:
            yield line, [cell.strip() for cell in cells]
            line = above + reader.line_num + 1
    except csv.Error as error:
        raise InputError(f"cannot read this row ({error}); check its quotes", path, line) from None


def _is_note(cells: list[str], place: int) -> bool:
    """A comment, or one cell of prose such as "Exported by the lab", where no reading was meant."""
    if cells[0].startswith(("# ", "```")) and all(read_number(cells[place], mark) is None for mark in MARKS):
        return True
    filled = [cell for cell in cells if cell]
    return len(filled) == 1 and not cells[place] and len(filled[0].split()) > 2


def _is_units(cells: list[str], place: int) -> bool:
    return bool(_UNIT_CELL.fullmatch(cells[place])) and not any(map(str.isdigit, "".join(cells)))


def _summaries(rows: dict[int, list[str]]) -> list[int]:
    """The rows that a spreadsheet worked out, such as "Average" or "Lot 3 Total".

    An operator named Max is told from a maximum by having more than one row.
    """
    firsts = {line: next(filter(None, cells)).casefold().rstrip(":") for line, cells in rows.items()}
    counts = Counter(firsts.values())
    return [
        line
        for line, first in firsts.items()
        if first.rpartition(" ")[2] in _TOTALS or (first in _STATISTICS and counts[first] == 1)
    ]
