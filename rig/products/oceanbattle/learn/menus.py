"""Works out from the screens of one menu which item the dial points at, and what shows a value. No I/O."""

import re
from collections.abc import Callable, Iterator, Sequence
from itertools import takewhile
from typing import NamedTuple

from rig.judging.phrases import AND, ANY, NUMBER, Phrase

Screen = tuple[str, ...]

_MARKS = ">[<»►▶→{(*=#+@~|•-:"
_CLOSERS = dict(zip("[<{(»*=#+~|-", "]>})«*=#+~|-", strict=True))


class Item(NamedTuple):
    """`before` and `after` are the cursor's marks, if the menu has any, and `row` is the line that has the `text`."""

    text: str
    row: int
    screen: Screen
    before: str = ""
    after: str = ""

    @property
    def phrase(self) -> str:
        """What shows only while the dial points at it."""
        return tidy(f"{self.before}{self.text}{self.after}")

    @property
    def anywhere(self) -> str:
        """The same wherever it comes in a numbered list."""
        return self._replace(text=re.sub(r"^[0-9]+(?=\W+[^\W\d])", NUMBER, self.text)).phrase

    def label(self, start: int, end: int) -> str:
        """The same by a part of its text alone, as the rest is a value."""
        gap = ANY if re.search(r"\w", self.text[:start]) or (start and self.before) else ""
        return tidy(f"{self.before}{gap if self.before else ''}{self.text[start:end]}")


def tidy(text: str) -> str:
    return " ".join(re.sub(r"\{(?!any\}|and\}|number\}|ship\})(\w*)\}", ANY, text).split())


def text_of(screen: Screen) -> str:
    return "\n".join(filter(None, (" ".join(line.split()) for line in screen)))


def any_number(line: str) -> str:
    return tidy(re.sub(r"(?<!\w)[0-9]+(?!\w)", NUMBER, line))


def read_items(screens: Sequence[Screen], meaning: Callable[[str], object]) -> list[Item]:
    """One for each place of the dial. Of the ways to read the menu, the one that makes the most sense wins."""
    others = sorted({char for screen in screens for char in "".join(screen) if not char.isalnum()} - {" ", *_MARKS})
    ways = [items for mark in (*_MARKS, *others) if (items := _by_mark(screens, mark))] + [_by_lines(screens, meaning)]

    def sense(items: list[Item]) -> int:
        """A line may hold more than its item, so a cursor that makes nearly as much sense is the better reading."""
        meant = len({found for item in items if (found := meaning(item.text))})
        return meant + (items is not ways[-1] and meant > 1)

    return max(ways, key=sense)


def _spans(screen: Screen, mark: str) -> Iterator[Item]:
    sign, closer = re.escape(mark), re.escape(_CLOSERS.get(mark, "<" if mark == ">" else ""))
    for row, line in enumerate(screen):
        for opening in re.finditer(rf"{sign}+\s*", line):
            rest = line[opening.end() :]
            closed = re.match(rf"(.*?\S)(\s*{closer}+)(?!\w)", rest) if closer else None
            if (
                closed
                and (mark != closer or not re.search(r"\s\s", closed[1]))
                and "[" not in closed[1] * (mark != "[")
            ):
                yield Item(closed[1], row, screen, opening[0], closed[2])
            elif (bare := re.match(r"(?:\[.\]\s*|\(.\)\s*)?.*?\w.*?(?=\s\s|$)", rest)) and not (
                mark in "[({" and closer
            ):
                yield Item(bare[0], row, screen, opening[0])


def _by_mark(screens: Sequence[Screen], mark: str) -> list[Item] | None:
    spans = [[each for each in _spans(screen, mark) if re.search(r"\w", each.text)] for screen in screens]
    items = []
    for place, own in enumerate(spans):
        elsewhere = {each.text for other, some in enumerate(spans) if other != place for each in some}
        if not (unique := [each for each in own if each.text not in elsewhere]):
            return None
        items.append(unique[0])
    # Items that share a line, with single spaces between them, end where the next begins.
    for place in reversed(range(len(items))):
        item = items[place]
        starts = (item.text.find(f" {other.text}") for other in items if other.row == item.row and other is not item)
        if not item.after and (cuts := [start for start in starts if start > 0]):
            items[place] = item._replace(text=item.text[: min(cuts)])
    return items


def _by_lines(screens: Sequence[Screen], meaning: Callable[[str], object]) -> list[Item]:
    """For a menu that shows one item at a time, or marks one in a way of its own."""
    items = []
    for screen in screens:
        others = [other for other in screens if other is not screen]
        elsewhere = {" ".join(line.split()) for other in others for line in other}
        own = [(row, " ".join(line.split())) for row, line in enumerate(screen) if line.strip()]
        unique = [each for each in own if each[1] not in elsewhere] or own or [(0, "")]

        def rank(each: tuple[int, str], others: list[Screen] = others) -> tuple[bool, bool, int]:
            row, line = each
            plainer = any(row < len(other) and _is_marked(line, other[row]) for other in others)
            return plainer, bool(meaning(line)), -row

        row, line = max(unique, key=rank)
        mark = re.match(r"(?:[>»►▶→*]+\s*)?", line)[0]  # type: ignore[index]
        items.append(Item(line[len(mark) :], row, screen, mark))
    return items


def _is_marked(line: str, plain: str) -> bool:
    same = re.sub(r"\W", "", line).casefold() == re.sub(r"\W", "", plain).casefold()
    return same and (len(line) > len(" ".join(plain.split())) or (line.isupper() and not plain.isupper()))


def differences(lines: Sequence[str]) -> tuple[str, list[str], str]:
    """What these lines start with, the whole words in which each differs, and what they end with."""
    lines = [" ".join(line.split()) for line in lines]
    start = _shared_start(lines)
    if any(re.match(r"\w", line[len(start) :]) for line in lines):
        start = re.sub(r"\w+$", "", start)
    rests = [line[len(start) :] for line in lines]
    end = _shared_start([rest[::-1] for rest in rests])[::-1]
    if any(re.search(r"\w$", rest.removesuffix(end)) for rest in rests):
        end = re.sub(r"^\w+", "", end)
    return start, [rest.removesuffix(end).strip() for rest in rests], end


def _shared_start(texts: Sequence[str]) -> str:
    return "".join(each[0] for each in takewhile(lambda letters: len({*letters}) == 1, zip(*texts, strict=False)))


def plain_words(text: str) -> str:
    return " ".join(re.findall(r"\w+", text))


def sharpened(phrase: str, own: Sequence[Screen], others: Sequence[Screen]) -> str:
    """The phrase, with a heading of its own menu if it is found on other screens too."""
    clashes = [text for text in map(text_of, others) if Phrase(phrase).search(text)]
    for line in headings(own) if clashes else ():
        if not any(map(Phrase(line).search, clashes)):
            return f"{line} {AND} {phrase}"
    return phrase


def headings(screens: Sequence[Screen]) -> list[str]:
    """The lines with words that all of these screens have."""
    lines = [[any_number(line) for line in screen if re.search(r"[^\W\d]{2}", line)] for screen in screens]
    return [line for line in lines[0] if all(line in each for each in lines) and line.count("{") <= 2]
