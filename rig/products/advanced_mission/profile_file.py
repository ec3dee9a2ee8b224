"""Reads a profile. Only a named revision may change a fact of the manual; otherwise the manual's holds, with a warning.

Format 1 had no way to leave anything open, so it pins the script and every convention, and its words are a revision.
"""

from collections.abc import Iterable, Mapping
from dataclasses import replace

from rig.files.words import fold, quoted
from rig.files.yaml import Node, check_format, parse_yaml
from rig.products.advanced_mission.conventions import CONVENTIONS, OURS
from rig.products.advanced_mission.face import LETTERS, NUMBERS, read_key
from rig.products.advanced_mission.manual import LENGTHS, LINES, MAKERS_LINES, MISSIONS, ROUNDS, Manual, board
from rig.products.advanced_mission.profile import PATIENCE, Durations, Profile, Script
from rig.products.advanced_mission.speech import BLANK, BLANKS, plain

FORMAT = 2
EFFECTS = ("launch", "explosion", "torpedo", "fade", "ping", "jet", "flak", "beep")
RANGES = {
    "press": (1, 2000),
    "release": (1, 2000),
    "response": (1, 5000),
    "pause": (0, PATIENCE),
    "real_tolerance": (1, 500),
    "shortest_sound": (1, 1000),
    "shortest_character": (5, 200),
    "longest_sound": (1000, 60_000),
}
KEYS = (
    *("revision", "board", "lengths", "ammunition", "gun_off_after", "rows", "ships", "missions", "reminders"),
    *("lines", "clips", "effects", "keys_act", "second_option_keys", "durations"),
    *("conventions", "script", "speech", "volume"),
)
_ONLY_READ = ("computer_hit", "computer_miss", "computer_sunk")  # no script has these lines
# The rig learns from these lines what the unit chose or whose turn it is, so they cannot do without their blanks.
_TELLING = (
    *("ship_placed", "plane_placed", "hit", "miss", "sunk", "torpedo_hit", "sighted_cell", "pattern_selected"),
    *("orders", "computer_target", *_ONLY_READ),
)
_SMALLEST_BOARD = 7
_LONGEST_IDLE = 3_600_000
_OLD_WORDS = "the words of a format 1 profile"


def read_profile(text: str, source: str) -> Profile:
    root = parse_yaml(text, source)
    head = {key.text().casefold(): value for key, value in root.entries()}
    old = check_format(head.get("format"), FORMAT) == 1
    if "product" in head:
        head["product"].choice(["advanced-mission"])
    return _Reader(root, old).profile()


class _Reader:
    def __init__(self, root: Node, old: bool) -> None:
        self._root, self._old = root, old
        self._given = root.fields(["product"], ["format", *KEYS])
        self._times = self._section("durations", [*RANGES, "shut_off", "bounce"])
        self._revision = _words(self._given["revision"]) if "revision" in self._given else ""
        self._warnings: list[str] = []

    def profile(self) -> Profile:
        given = self._given
        lines = {line: _template(line, node) for line, node in self._section("lines", BLANKS).items()}
        stated = self._stated_facts({line: text for line, text in lines.items() if line in LINES})
        manual = self._manual(stated)
        clips = {_words(name): _time(node, 1, 600_000) for name, node in self._entries("clips")}
        effects = {
            effect: [each.choice(clips) for each in node.one_or_more()]
            for effect, node in self._section("effects", EFFECTS).items()
        }
        exact = given["script"].choice(["exact", "free"]) == "exact" if "script" in given else self._old
        pins = {name: node.choice(CONVENTIONS[name].ways) for name, node in self._section("conventions", OURS).items()}
        keys = given["second_option_keys"].one_or_more() if "second_option_keys" in given else []
        return Profile(
            manual=manual,
            lines={line: text for line, text in lines.items() if line in MAKERS_LINES},
            clips=clips,
            explosions=tuple(effects.get("explosion", ())),
            second_option_keys=tuple(key.parse(read_key) for key in keys),
            durations=self._durations(exact),
            acts_on_release="keys_act" in given and given["keys_act"].choice(["down", "up"]) == "up",
            pins=OURS | pins if exact else pins,
            script=self._script(stated, lines, effects) if exact else None,
            revision=self._revision,
            warnings=tuple(self._warnings),
        )

    def _entries(self, key: str) -> list[tuple[Node, Node]]:
        return self._given[key].entries() if key in self._given else []

    def _section(self, key: str, names: Iterable[str]) -> dict[str, Node]:
        return self._given[key].fields(optional=names) if key in self._given else {}

    def _durations(self, exact: bool) -> Durations:
        times = {"pause": 0} if exact else {}
        for name, (low, high) in RANGES.items():
            if node := self._times.get(name):
                times[name] = min(max(node.duration(), low), high) if self._old else _time(node, low, high)
                if times[name] != node.duration():
                    self._warn(node, f"{name} is {low} to {high} ms on any console, so {times[name]} ms applies")
        return Durations(**times)

    def _stated_facts(self, lines: Mapping[str, str]) -> Manual:
        """The manual as this profile has it."""
        given, usual = self._given, Manual()
        size = self._section("board", ["rows", "columns"])
        rows = size["rows"].integer(_SMALLEST_BOARD, len(LETTERS)) if "rows" in size else usual.grid.rows
        columns = size["columns"].integer(_SMALLEST_BOARD, len(NUMBERS)) if "columns" in size else usual.grid.columns
        lengths = LENGTHS | {_name(key): node.integer(2, columns - 2) for key, node in self._entries("lengths")}
        if len(lengths) > rows or 3 * sum(lengths.values()) > 2 * rows * columns:
            raise given["lengths"].error(f"this fleet is too large for a {rows}×{columns} board")
        row_words = _distinct(given["rows"].items()) if "rows" in given else usual.row_words
        if len(row_words) not in (rows, len(LETTERS)):
            raise given["rows"].error(f"there are {rows} rows, not {len(row_words)}")
        names = {ship: ship.replace("_", " ").upper() for ship in lengths} | dict(usual.names)
        for nodes in (self._section("ships", lengths), self._section("missions", MISSIONS)):
            names |= zip(nodes, _distinct(nodes.values()), strict=True)
        shut_off = _time(self._times["shut_off"], 60_000, _LONGEST_IDLE) if "shut_off" in self._times else 600_000
        guns = given.get("gun_off_after")
        return Manual(
            grid=board(rows, columns, lengths),
            row_words=row_words,
            names=names,
            lines={**LINES, **lines},
            rounds=ROUNDS | {name: node.integer(1, 9) for name, node in self._section("ammunition", ROUNDS).items()},
            reminders=_reminders(given["reminders"], shut_off) if "reminders" in given else usual.reminders,
            shut_off=shut_off,
            gun_off_after=guns.choice(["own_planes", "enemy_planes"]) if guns else usual.gun_off_after,
        )

    def _manual(self, stated: Manual) -> Manual:
        if self._revision:
            return stated
        manual, given = Manual(), self._given
        for key in ("board", "lengths", "ammunition"):
            if key in given:
                raise given[key].error(f'"{key}" changes the manual, so name the change under "revision"')
        if stated.reminders != manual.reminders:
            self._warn(given["reminders"], "the manual's reminders apply, after 1, 2 and 3 minutes")
        if stated.shut_off != manual.shut_off:
            self._warn(self._times["shut_off"], "the manual's shut-off applies, after 10 minutes")
        changes = []
        if stated.gun_off_after != manual.gun_off_after:
            manual = replace(manual, gun_off_after=stated.gun_off_after)
            changes.append("the gun goes off with the enemy's planes")
        if reworded := self._reworded(stated, manual):
            if self._old:
                manual = replace(manual, row_words=stated.row_words, names=stated.names, lines=stated.lines)
                changes.append(_OLD_WORDS)
            for node in () if self._old else reworded:
                self._warn(node, "the manual's words apply")
        self._revision = ", and ".join(changes)
        return manual

    def _reworded(self, stated: Manual, manual: Manual) -> list[Node]:
        said = [
            *zip(self._given["rows"].items() if "rows" in self._given else [], manual.row_words, strict=False),
            *((node, manual.names[name]) for name, node in self._section("ships", LENGTHS).items()),
            *((node, manual.names[name]) for name, node in self._section("missions", MISSIONS).items()),
        ]
        lines = self._section("lines", BLANKS)
        return [node for node, words in said if plain(node.text()) != plain(words)] + [
            lines[line] for line in LINES if f" {plain(LINES[line])} " not in f" {plain(stated.lines[line])} "
        ]

    def _script(self, stated: Manual, lines: Mapping[str, str], effects: Mapping[str, list[str]]) -> Script:
        needed = [*(key for key in ("speech", "volume") if key not in self._given), *(set(EFFECTS) - set(effects))]
        if needed := needed + [line for line in MAKERS_LINES if line not in lines and line not in _ONLY_READ]:
            raise self._given.get("script", self._root).error(
                f'"{min(needed)}" is missing, which an exact script needs'
            )
        return Script(
            lines={**stated.lines, **lines},
            row_words=stated.row_words,
            names=stated.names,
            speech=_words(self._given["speech"]),
            effects={effect: clips[0] for effect, clips in effects.items()},
            volume=self._given["volume"].integer(0, 255),
        )

    def _warn(self, node: Node, what: str) -> None:
        self._warnings.append(f'{node.file}:{node.line}: {what}; only a "revision" can change that')


def _name(node: Node) -> str:
    return fold(_words(node)).replace(" ", "_")


def _words(node: Node) -> str:
    if not plain(text := node.text().strip()):
        raise node.error("this text is empty")
    return text


def _distinct(nodes: Iterable[Node]) -> tuple[str, ...]:
    texts: list[str] = []
    for node in nodes:
        if plain(text := _words(node)) in map(plain, texts):
            raise node.error(f"{quoted(text)} is given twice, so the rig could not tell which is meant")
        if BLANK.search(text):
            raise node.error("a name has no blanks")
        texts.append(text)
    return tuple(texts)


def _template(line: str, node: Node) -> str:
    text = _words(node)
    used, offered = set(BLANK.findall(text)), BLANKS[line]
    if unknown := used.difference(offered):
        choices = ", ".join(f"{{{blank}}}" for blank in offered) or "none"
        raise node.error(f"this line has no blank {{{min(unknown)}}}; it may have {choices}")
    if line in _TELLING and (missing := set(offered) - used):
        raise node.error(f"this line needs {{{min(missing)}}}, or the rig could not follow the game")
    return text


def _time(node: Node, low: int, high: int) -> int:
    if not low <= (duration := node.duration()) <= high:
        raise node.error(f"this time must be {low} to {high} ms")
    return duration


def _reminders(section: Node, shut_off: int) -> tuple[int, ...]:
    times = [0]
    for node in section.items():
        if not times[-1] < (time := node.duration()) < shut_off:
            raise node.error("each reminder must come after the one before it, and before shut_off")
        times.append(time)
    return tuple(times[1:])
