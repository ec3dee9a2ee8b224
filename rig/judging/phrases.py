"""Words to look for on a screen or in speech, as a profile gives them."""

import re
from dataclasses import dataclass
from functools import cached_property

AND, ANY, NUMBER = "{and}", "{any}", "{number}"

_TOKEN = re.compile(r"\{\w*\}|\s+|\w+|.")
_MARKS = r"[^\w\n]"


@dataclass(frozen=True)
class Phrase:
    """It matches whole words within one line, and letter case counts.

    A space stands for any spaces and marks, so "Salvo On" is found in "Salvo ... <On>". `{number}` stands for digits,
    and any other blank for any text. `{and}` joins parts that may each be anywhere.
    """

    text: str

    def __str__(self) -> str:
        return self.text

    def search(self, text: str) -> re.Match[str] | None:
        """The match of the last part, if all are there."""
        found = None
        for pattern in self._patterns:
            if not (found := pattern.search(text)):
                break
        return found

    @cached_property
    def bare(self) -> "Phrase":
        """The words alone, without the marks that show a cursor on them."""
        part = self.text.rpartition(AND)[2].rpartition(ANY)[2]
        return Phrase(re.sub(r"^[^\w{]+|[^\w}]+$", "", part) or self.text)

    @cached_property
    def _patterns(self) -> list[re.Pattern[str]]:
        return [re.compile(_pattern(_TOKEN.findall(part.strip()))) for part in self.text.split(AND)]


def _pattern(tokens: list[str]) -> str:
    def wordy(place: int) -> bool:
        return tokens[place] != ANY and bool(re.match(r"\w|\{\w*\}", tokens[place]))

    pieces = []
    for place, token in enumerate(tokens):
        if token.isspace():
            pieces.append(_MARKS + ("+?" if wordy(place - 1) and wordy(place + 1) else "*?"))
        elif token in (NUMBER, "{level}", "{count}"):
            pieces.append("([0-9]+)")
        elif re.fullmatch(r"\{\w*\}", token):
            pieces.append(r"[^\n]*?")
        else:
            pieces.append(re.escape(token))
    start = r"(?<!\w)" if tokens and wordy(0) else ""
    return start + "".join(pieces) + (r"(?!\w)" if tokens and wordy(-1) else "")
