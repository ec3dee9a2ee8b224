"""From sounds to facts. Only the words count: not their case or marks, nor how a console cuts them into utterances."""

import re
from collections.abc import Collection, Iterator, Mapping, Sequence
from enum import Enum, auto
from functools import lru_cache
from itertools import accumulate
from typing import Any

from rig.core.cells import Cell
from rig.core.events import Sound
from rig.files.words import printable
from rig.products.advanced_mission.manual import LINES, MAKERS_LINES, MISSIONS, NAMES, Manual

# A line's name and what fills its blanks: ("hit", B3). Words that are no line give no fact, but a ship, a cell or a
# weapon among them is mentioned: ("cell", B3). An effect is ("explosion", clip), ("effect", clip) or, if the profile
# cannot tell which, ("noise", clip).
Fact = tuple[Any, ...]

BLANK = re.compile(r"\{(\w*)\}")
BLANKS = {line: tuple(BLANK.findall(text)) for line, text in LINES.items()} | MAKERS_LINES
EFFECTS = frozenset(("explosion", "effect", "noise"))

_NUMBER_WORDS = "ONE TWO THREE FOUR FIVE SIX SEVEN EIGHT NINE TEN ELEVEN TWELVE THIRTEEN FOURTEEN"
_SPELLINGS = {word: str(number) for number, word in enumerate(_NUMBER_WORDS.split(), 1)} | {
    "NINER": "9",
    "THOUSAND": "000",
    "5000": "5 000",
    "ALFA": "ALPHA",
    "JULIETT": "JULIET",
    "JULIETTE": "JULIET",
    "ONLINE": "ON LINE",
    "NEUTRALISED": "NEUTRALIZED",
    "SATALITE": "SATELLITE",  # the manual's own slips
    "DETROYER": "DESTROYER",
    "DETROYED": "DESTROYED",
}
_WORD = re.compile(r"\{\w*\}|[^\W\d_]+|\d+")
# How makers put what the manual leaves to them, where a profile does not say.
_USUAL = (
    ("computer_hit", "HIT AT {cell}"),
    ("computer_miss", "MISS AT {cell}"),
    *(("computer_sunk", f"{{ship}} {words}") for words in ("HAS BEEN SUNK", "IS SUNK", "WAS SUNK", "LOST")),
    *(("ask_skill", word) for word in ("SKILL", "LEVEL", "DIFFICULTY")),
)
_BY_MENTION = ("ship_placed", "plane_placed", "sighted_cell")


class Phase(Enum):
    """What the unit is waiting for. `SKILL` and `OPTION` are a maker's own questions."""

    OFF = auto()
    PLAYERS = auto()
    SKILL = auto()
    MISSION = auto()
    FLEET = auto()
    OPTION = auto()
    SHIP = auto()
    PLANE = auto()
    ORDERS = auto()
    SCANNER = auto()
    PATTERN = auto()
    TARGET = auto()
    CONFIRM = auto()
    SURVEY = auto()
    SWEEP = auto()
    OVER = auto()

    __hash__ = object.__hash__  # Enum's own is slow, and every key looks up its phase


ORDERING = frozenset((Phase.SCANNER, Phase.PATTERN, Phase.TARGET, Phase.CONFIRM, Phase.SURVEY, Phase.SWEEP))
TYPING = frozenset((Phase.SHIP, Phase.PLANE, Phase.ORDERS, Phase.TARGET))


@lru_cache(maxsize=4096)
def plain(text: str) -> str:
    """The words alone, in one spelling."""
    words = _WORD.findall(text.upper().replace("CO-ORD", "COORD"))
    return " ".join(word.lower() if word[0] == "{" else _SPELLINGS.get(word, word) for word in words)


def words_of(sounds: Sequence[Sound]) -> str:
    """With a space at each end, so that whole words can be looked for."""
    return f" {' '.join(plain(sound.text) for sound in sounds if sound.text)} "


def in_words(sound: Sound) -> str:
    return f'"{printable(sound.text)}"' if sound.text else f"the sound {printable(sound.clip)}"


def fill(template: str, fact: Fact, row_words: Sequence[str], names: Mapping[str, str]) -> str:
    def spell(value: Cell | str | int) -> str:
        if isinstance(value, Cell):
            return f"{row_words[value.row]} {value.column + 1}"
        return names[value] if isinstance(value, str) else str(value)

    spoken = dict(zip(BLANKS[fact[0]], map(spell, fact[1:]), strict=True))
    return BLANK.sub(lambda blank: spoken[blank[1]], template)


class Phrasebook:
    """The manual's lines, and any of the maker's. `explosions` are among `clips`, the effects that are known."""

    def __init__(
        self, manual: Manual, makers: Mapping[str, str], clips: Collection[str], explosions: Collection[str]
    ) -> None:
        self._manual, self._makers = manual, makers
        self._effects = {clip: "explosion" if clip in explosions else "effect" for clip in clips if explosions}
        ships = {plain(manual.names[ship]): ship for ship in manual.grid.names}
        if manual.names["carrier"] == NAMES["carrier"]:
            ships.setdefault("CARRIER", "carrier")
        self._values: dict[str, Mapping[str, Any]] = {
            "ship": ships,
            "mission": {plain(manual.names[mission]): mission for mission in MISSIONS},
            "weapon": {weapon.upper(): weapon for weapon in manual.rounds},
            "row": {plain(word): row for row, word in enumerate(manual.row_words)},
        }
        own = [(line, text) for line, text in makers.items() if line not in _BY_MENTION]
        mentions = [(blank, f"{{{blank}}}") for blank in ("cell", "ship", "weapon")]
        # Where two lines start alike the longer is meant, and the manual's before a maker's.
        ranks = (manual.lines.items(), [*own, *_USUAL], mentions)
        lines = [
            (line, BLANK.findall(text), self._pattern(text))
            for rank in ranks
            for line, text in sorted(rank, key=lambda pair: -len(plain(pair[1]).split()))
        ]
        self._any_line = re.compile(rf"(?<!\S)(?:{'|'.join(f'({pattern})' for *_, pattern in lines)})(?!\S)")
        groups = accumulate((1 + pattern.count("(") for *_, pattern in lines), initial=1)
        self._by_group = dict(zip(groups, lines, strict=False))
        self._whole: dict[Sound, tuple[Fact, ...] | None] = {}
        self._joined = lru_cache(maxsize=4096)(lambda sounds: tuple([fact for _, fact in self.placed(sounds)]))
        self._parse = lru_cache(maxsize=4096)(self._parse_words)

    def facts(self, sounds: Sequence[Sound]) -> list[Fact]:
        facts: list[Fact] = []
        whole = self._whole
        for sound in sounds:
            if not (found := whole.get(sound)):
                found = whole[sound] if sound in whole else self._read_alone(sound)
                if found is None:
                    return list(self._joined(tuple(sounds)))
            facts += found
        return facts

    def placed(self, sounds: Sequence[Sound]) -> list[tuple[int, Fact]]:
        """Each fact, with the number of the sound in which it begins."""
        owners = [number for number, sound in enumerate(sounds) for _ in plain(sound.text).split()]
        words = " ".join(filter(None, (plain(sound.text) for sound in sounds)))
        spoken = [(owners[first], fact) for first, _, fact in self._parse(words)]
        effects = [(number, self._effect(sound)) for number, sound in enumerate(sounds) if not sound.text]
        return sorted(spoken + effects, key=lambda pair: pair[0])

    def say(self, fact: Fact) -> str:
        """The line that states this fact, or nothing if neither the manual nor the profile has words for it."""
        template = self._manual.lines.get(fact[0]) or self._makers.get(fact[0], "")
        return fill(template, fact, self._manual.row_words, self._manual.names)

    def _read_alone(self, sound: Sound) -> tuple[Fact, ...] | None:
        """None unless it is made of whole lines, so that its neighbours cannot change its meaning."""
        facts: tuple[Fact, ...] | None = (self._effect(sound),)
        if sound.text:
            found = self._parse(words := plain(sound.text))
            whole = sum(count for _, count, _ in found) == len(words.split())
            facts = tuple(fact for *_, fact in found) if whole else None
        if len(self._whole) > 10_000:
            self._whole.clear()
        self._whole[sound] = facts
        return facts

    def _effect(self, sound: Sound) -> Fact:
        return self._effects.get(sound.clip, "noise"), sound.clip

    def _parse_words(self, words: str) -> tuple[tuple[int, int, Fact], ...]:
        """Each fact, with its first word's number and its count of words."""
        found = []
        for match in self._any_line.finditer(words):
            assert match.lastindex
            line, blanks, _ = self._by_group[match.lastindex]
            values = self._read_blanks(blanks, iter(match.groups()[match.lastindex :]))
            fact = (line, *(values.get(blank) for blank in BLANKS.get(line, blanks)))
            found.append((words.count(" ", 0, match.start()), match[0].count(" ") + 1, fact))
        return tuple(found)

    def _read_blanks(self, blanks: Sequence[str], groups: Iterator[str]) -> dict[str, Any]:
        values: dict[str, Any] = {}
        for blank in blanks:
            if blank == "cell":
                values[blank] = Cell(self._values["row"][next(groups)], int(next(groups)) - 1)
            else:
                values[blank] = self._values[blank][next(groups)] if blank in self._values else int(next(groups))
        return values

    def _pattern(self, template: str) -> str:
        def any_of(blank: str) -> str:
            return f"({'|'.join(sorted(self._values[blank], key=len, reverse=True))})"

        def pattern(blank: re.Match[str]) -> str:
            if blank[1] == "cell":
                return f"{any_of('row')} ([0-9]{{1,2}})"
            return any_of(blank[1]) if blank[1] in self._values else "([0-9]{1,2})"

        return BLANK.sub(pattern, plain(template))
