"""A console's lines, effects and durations, read from a profile in fixtures/."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from itertools import product
from typing import Any, NamedTuple

from rig.core.cells import Cell
from rig.engine.fleets import berths
from rig.files.words import quoted
from rig.files.yaml import Node, check_format, parse_yaml
from rig.products.advanced_mission.setup import GRID, MISSIONS, SHIPS

FORMAT = 1

EFFECTS = ("launch", "explosion", "torpedo", "fade", "ping", "jet", "flak", "beep")
_LINES_BY_BLANKS = {
    "": """ask_players ask_skill ask_mission ask_fleet_1 ask_fleet_2 custom_selected auto_selected incorrect
        battle_stations victory defeat exocet_armed tomahawk_armed apache_armed torpedo_armed no_ammunition ask_pattern
        ask_target ask_path target_confirmed tubes_flooded sonar_ready ask_sweep sonar_contact sonar_clear sighted
        nothing_sighted ask_bandit gun_locked bird_down gun_missed""",
    "players": "players_selected",
    "skill": "skill_selected",
    "mission": "mission_selected",
    "ship first last": "ship_placed",
    "plane cell": "plane_placed",
    "player": "ask_carrier orders",
    "ship": "ask_ship sunk ship_lost",
    "plane": "ask_plane plane_reporting plane_lost plane_on_deck plane_ready",
    "cell": "hit miss computer_target torpedo_hit sighted_cell",
    "pattern": "pattern_selected survey_selected",
}
BLANKS = {line: tuple(blanks.split()) for blanks, lines in _LINES_BY_BLANKS.items() for line in lines.split()}

# The rig learns from these lines what the unit chose, so they cannot do without their blanks.
_TELLING = ("ship_placed", "plane_placed", "hit", "miss", "sunk", "computer_target", "torpedo_hit", "sighted_cell")
_VALUES: dict[str, tuple[Any, ...]] = {
    **dict.fromkeys(("players", "player", "plane", "pattern"), (1, 2)),
    "skill": (1, 2, 3),
    "mission": MISSIONS,
    "ship": tuple(SHIPS),
    "cell": GRID.cells,
}
_BLANK = re.compile(r"\{(\w*)\}")

Blanks = tuple[Any, ...]  # a line's values, in the order of `BLANKS`


class Durations(NamedTuple):
    """In ms. The shipped profile says what each one means."""

    press: int
    release: int
    bounce: int
    response: int
    real_tolerance: int
    shortest_sound: int
    shortest_character: int
    longest_sound: int
    shut_off: int


@dataclass(frozen=True, eq=False)
class Profile:
    gun_off_after: str
    rows: tuple[str, ...]
    names: dict[str, str]  # of ships and missions
    lines: dict[str, str]
    speech: str
    effects: dict[str, str]
    clips: dict[str, int]
    volume: int
    reminders: tuple[int, ...]
    durations: Durations
    _said: dict[tuple[str, Blanks], str] = field(default_factory=dict, repr=False)
    _wordings: dict[str, dict[str, Blanks]] = field(default_factory=dict, repr=False)

    def say(self, line: str, *values: Any) -> str:
        if (text := self._said.get((line, values))) is None:
            spoken = dict(zip(BLANKS[line], map(self.spell, values), strict=True))
            text = self._said[line, values] = _BLANK.sub(lambda blank: spoken[blank[1]], self.lines[line])
        return text

    def spell(self, value: Cell | str | int) -> str:
        if isinstance(value, Cell):
            return f"{self.rows[value.row]} {value.column + 1}"
        return self.names[value] if isinstance(value, str) else str(value)

    def wordings(self, line: str) -> Mapping[str, Blanks]:
        """All that a sound console can say for this line, each with what fills its blanks."""
        if line not in self._wordings:
            fillings = _berths() if line == "ship_placed" else product(*(_VALUES[blank] for blank in BLANKS[line]))
            self._wordings[line] = {self.say(line, *values): values for values in fillings}
        return self._wordings[line]


def _berths() -> list[Blanks]:
    return [
        (ship, min(at), max(at)) for ship, length in SHIPS.items() for at in berths(GRID.rows, GRID.columns, length)
    ]


def read_profile(text: str, source: str) -> Profile:
    root = parse_yaml(text, source)
    head = {key.text().casefold(): value for key, value in root.entries()}
    check_format(head.get("format"), FORMAT)
    if "product" in head:
        head["product"].choice(["advanced-mission"])
    words = ("rows", "ships", "missions", "lines", "speech", "effects", "clips")
    given = root.fields(("product", "gun_off_after", *words, "volume", "reminders", "durations"), ["format"])
    ships, missions = given["ships"].fields(SHIPS), given["missions"].fields(MISSIONS)
    durations = Durations(**{name: _time(node) for name, node in given["durations"].fields(Durations._fields).items()})
    if len(rows := _distinct(given["rows"].items())) != GRID.rows:
        raise given["rows"].error(f"there are {GRID.rows} rows, not {len(rows)}")
    clips = {_words(name): _time(node) for name, node in given["clips"].entries()}
    return Profile(
        gun_off_after=given["gun_off_after"].choice(["own_planes", "enemy_planes"]),
        rows=rows,
        names=dict(zip((*ships, *missions), _distinct(ships.values()) + _distinct(missions.values()), strict=True)),
        lines={line: _template(line, node) for line, node in given["lines"].fields(BLANKS).items()},
        speech=_words(given["speech"]),
        effects={effect: node.choice(clips) for effect, node in given["effects"].fields(EFFECTS).items()},
        clips=clips,
        volume=given["volume"].integer(low=0),
        reminders=_reminders(given["reminders"], durations.shut_off),
        durations=durations,
    )


def _words(node: Node) -> str:
    if not (text := node.text().strip()):
        raise node.error("this text is empty")
    return text


def _distinct(nodes: Iterable[Node]) -> tuple[str, ...]:
    texts: list[str] = []
    for node in nodes:
        if (text := _words(node)) in texts:
            raise node.error(f"{quoted(text)} is given twice, so the rig could not tell which is meant")
        texts.append(text)
    return tuple(texts)


def _template(line: str, node: Node) -> str:
    text = _words(node)
    used, offered = set(_BLANK.findall(text)), BLANKS[line]
    if unknown := used.difference(offered):
        choices = ", ".join(f"{{{blank}}}" for blank in offered) or "none"
        raise node.error(f"this line has no blank {{{min(unknown)}}}; it may have {choices}")
    if line in (*_TELLING, "pattern_selected") and (missing := set(offered) - used):
        raise node.error(f"this line needs {{{min(missing)}}}, or the rig could not follow the game")
    return text


def _time(node: Node) -> int:
    if not (duration := node.duration()):
        raise node.error("this time must be at least 1 ms")
    return duration


def _reminders(section: Node, shut_off: int) -> tuple[int, ...]:
    times = [0]
    for node in section.items():
        if not times[-1] < (time := node.duration()) < shut_off:
            raise node.error("each reminder must come after the one before it, and before shut_off")
        times.append(time)
    return tuple(times[1:])
