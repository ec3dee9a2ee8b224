"""A console's colours, texts, menus and durations, read from a profile in fixtures/."""

import re
from dataclasses import dataclass
from math import log
from typing import NamedTuple

from rig.core.errors import InputError
from rig.core.events import Light
from rig.engine.rules import SWITCHES
from rig.files.words import quoted
from rig.files.yaml import Node, check_format, parse_yaml
from rig.products.oceanbattle.face import LOUDEST
from rig.products.oceanbattle.setup import FLEETS, MODES

FORMAT = 1

LOOKS = ("water", "miss", "hit", "ship", "unfound", "called", "selected", "armed", "firing", "exploding", "refused")
BEATS = ("launch", "miss", "hit", "sunk")
MENUS = {
    "mode": MODES,
    "board": tuple(map(str, FLEETS)),
    "rules": ("start", *SWITCHES),
    "placing": ("auto", "manual"),
    "layout": ("ok", "shuffle"),
    "end": ("new_game", "title"),
}
_TEMPLATES = {
    "volume": {"level"},
    "cursor": {"item"},
    "greyed": {"item"},
    "switch_on": {"switch"},
    "switch_off": {"switch"},
    "ship": {"ship", "length"},
    "shots_left": {"count"},
    "you_sank": {"ship"},
    "they_sank": {"ship"},
}
_PLAIN_TEXTS = (
    *("title", "start", "waiting", "choose_mode", "choose_board", "choose_rules", "place", "empty", "bent", "gap"),
    *("long", "short", "touching", "legal", "ready", "stand_by", "your_shots", "your_fleet", "their_fleet"),
    *("already_fired", "won", "lost", "link_lost"),
)
_AS_SEEN = {"armed": "flashing yellow", "selected": "pulsing white"}
_BLANK = re.compile(r"\{(\w*)\}")
_DARKEST_SEEN = 6  # a camera's noise, in linear levels


class Tolerances(NamedTuple):
    hue: float
    brightness: float
    period: float
    hit_contrast: float


class Durations(NamedTuple):
    """In ms. The shipped profile says what each one means."""

    press: int
    response: int
    boot: int
    frame: int
    real_tolerance: int
    together: int
    aim: int
    aim_tolerance: int
    refusal: int
    quiet_beat: int
    reveal: int
    computer_soonest: int
    computer_latest: int
    discovery: int
    heartbeat: int
    link_lost: int
    link_recovery: int


@dataclass(frozen=True, eq=False)
class Profile:
    looks: dict[str, Light]
    tolerances: Tolerances
    texts: dict[str, str]
    menus: dict[str, dict[str, str]]
    volume: int
    beats: dict[str, str]
    clips: dict[str, int]
    durations: Durations

    def say(self, text: str, **blanks: object) -> str:
        line = self.texts[text]
        for name, value in blanks.items():
            line = line.replace(f"{{{name}}}", str(value))
        return line.strip()

    def says(self, text: str, line: str) -> bool:
        """Whether the line is this text, with anything in its blanks."""
        return bool(re.fullmatch(".*".join(map(re.escape, _BLANK.split(self.texts[text])[::2])), line))

    def switch_line(self, switch: str, on: bool) -> str:
        return self.say("switch_on" if on else "switch_off", switch=self.menus["rules"][switch])

    def look(self, light: Light, *, sensed: bool = False) -> str | None:
        """The nearest look within the tolerances, "dark", or None."""
        if max(light[:3]) <= (_DARKEST_SEEN if sensed else 0):
            return "dark"
        near = [(error, name) for name, look in self.looks.items() if (error := self._error(light, look)) <= 1]
        return min(near)[1] if near else None

    def describe(self, look: str) -> str:
        """A look's name, and for those that the manual knows by their colour, that too."""
        return f"{look} ({_AS_SEEN[look]})" if look in _AS_SEEN else look

    def _error(self, seen: Light, look: Light) -> float:
        """The worst difference, as a share of its tolerance."""
        if seen.pattern != look.pattern:
            return 2
        peak, wanted, allowed = max(seen[:3]), max(look[:3]), self.tolerances
        hue = max(abs(one / peak - other / wanted) for one, other in zip(seen[:3], look[:3], strict=True))
        period = abs(seen.period / look.period - 1) if look.period else 0
        return max(hue / allowed.hue, abs(log(peak / wanted, allowed.brightness)), period / allowed.period)


def read_profile(text: str, source: str) -> Profile:
    sections = ("product", "looks", "tolerances", "texts", "menus", "volume", "beats", "clips", "durations")
    root = parse_yaml(text, source)
    head = {key.text().casefold(): value for key, value in root.entries()}
    check_format(head.get("format"), FORMAT)
    if "product" in head:
        head["product"].choice(["oceanbattle"])
    given = root.fields(sections, ["format"])
    clips = {key.text(): _positive(value) for key, value in given["clips"].entries()}
    texts = given["texts"].fields([*_PLAIN_TEXTS, *_TEMPLATES])
    tolerances = given["tolerances"].fields(Tolerances._fields)
    return Profile(
        looks=_looks(given["looks"]),
        tolerances=Tolerances(
            **{name: node.number(1.01 if name == "brightness" else 0.001) for name, node in tolerances.items()}
        ),
        texts={name: _template(node, _TEMPLATES.get(name, set())) for name, node in texts.items()},
        menus={
            menu: {item: _template(label, set()) for item, label in node.fields(MENUS[menu]).items()}
            for menu, node in given["menus"].fields(MENUS).items()
        },
        volume=given["volume"].integer(0, LOUDEST),
        beats={beat: node.choice(clips) for beat, node in given["beats"].fields(BEATS).items()},
        clips=clips,
        durations=Durations(
            **{name: _positive(node) for name, node in given["durations"].fields(Durations._fields).items()}
        ),
    )


def _positive(node: Node) -> int:
    if not (duration := node.duration()):
        raise node.error("this time must be at least 1 ms")
    return duration


def _template(node: Node, blanks: set[str]) -> str:
    if not (text := node.text().strip()):
        raise node.error("this text is empty")
    if unknown := set(_BLANK.findall(text)) - blanks:
        offered = ", ".join(f"{{{name}}}" for name in sorted(blanks)) or "none"
        raise node.error(f"this text has no blank {{{min(unknown)}}}; it may have {offered}")
    return text


def _looks(section: Node) -> dict[str, Light]:
    looks: dict[str, Light] = {}
    for name, node in section.fields(LOOKS).items():
        given = node.fields(["colour"], ["blink", "pulse"])
        light = given["colour"].parse(_colour)
        if "blink" in given and "pulse" in given:
            raise node.error("a look can blink or pulse, but not both")
        if "blink" in given:
            light = light._replace(pattern="blink", period=_positive(given["blink"]))
        if "pulse" in given:
            light = light._replace(pattern="pulse", period=_positive(given["pulse"]))
        if twin := next((other for other, look in looks.items() if look == light), None):
            raise node.error(f"{name} looks just like {twin}, so the rig could not tell them apart")
        looks[name] = light
    return looks


def _colour(typed: str) -> Light:
    if not (match := re.fullmatch(r"#?([0-9A-Fa-f]{6})", typed.strip())) or not int(match[1], 16):
        raise InputError(f'expected a colour other than black, such as "#FF0000", but found {quoted(typed)}')
    red, green, blue = bytes.fromhex(match[1])
    return Light(red, green, blue)
