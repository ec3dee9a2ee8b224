"""What a profile holds, once it has been read."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from math import log
from typing import Literal, NamedTuple

from rig.core.events import Light
from rig.judging.phrases import Phrase
from rig.products.oceanbattle.manual import QUOTED, REV_D, Manual

# As the manual has them, for whatever a profile leaves out.
USUAL_LOOKS = {
    "water": Light(0, 0, 60),
    "miss": Light(0, 24, 0),
    "hit": Light(255, 0, 0),
    "ship": Light(255, 255, 255),
    "unfound": Light(255, 0, 255),
    "called": Light(255, 192, 0),
    "selected": Light(255, 255, 255, "pulse", 1000),
    "armed": Light(255, 192, 0, "blink", 500),
    "firing": Light(255, 192, 0, "blink", 120),
    "exploding": Light(255, 0, 0, "blink", 240),
    "refused": Light(255, 80, 0, "blink", 160),
}
LOOKS = tuple(USUAL_LOOKS)
BEATS = ("launch", "miss", "hit", "sunk")

Way = Literal["choose", "toggle", "edit", "dial"]
Phrases = tuple[Phrase, ...]  # any one of them will do


class Tolerances(NamedTuple):
    hue: float = 0.1
    brightness: float = 2
    period: float = 0.2
    hit_contrast: float = 0

    def error(self, seen: Light, look: Light) -> float:
        """The worst difference, as a share of its tolerance."""
        if seen.pattern != look.pattern:
            return 2
        peak, wanted = max(seen[:3]), max(look[:3])
        hue = max(abs(one / peak - other / wanted) for one, other in zip(seen[:3], look[:3], strict=True))
        period = abs(seen.period / look.period - 1) if look.period else 0
        return max(hue / self.hue, abs(log(peak / wanted, self.brightness)), period / self.period)


class Durations(NamedTuple):
    """In ms. One that is 0 is not pinned."""

    press: int = 60
    response: int = 120
    transition: int = 0
    boot: int = 0
    frame: int = 20
    real_tolerance: int = 50
    together: int = 50
    aim: int = 0
    aim_tolerance: int = 500
    refusal: int = 0
    quiet_beat: int = 0
    reveal: int = 0
    computer_soonest: int = 0
    computer_latest: int = 0
    discovery: int = 500
    heartbeat: int = 0
    link_lost: int = 0
    link_recovery: int = 0


@dataclass(frozen=True)
class Control:
    """How one setting is shown and changed. `item` shows while the dial points at it, `values` while it has each."""

    way: Way
    values: Mapping[str, Phrases]
    item: Phrase | None = None


class Step(NamedTuple):
    """On the way through the menus: see to some settings, or else push, on `item` if there is one."""

    settings: tuple[str, ...] = ()
    item: Phrase | None = None


@dataclass(frozen=True, eq=False)
class Profile:
    """With `menus`, every screen and light of the console is pinned."""

    manual: Manual = REV_D
    warnings: tuple[str, ...] = ()
    # Reading
    signs: Mapping[str, Phrases] = field(default_factory=dict)
    texts: Mapping[str, str] = field(default_factory=lambda: QUOTED)
    origins: Mapping[int, int] = field(default_factory=dict)
    # Driving
    controls: Mapping[str, Control] = field(default_factory=dict)
    routes: Mapping[str, tuple[Step, ...]] = field(default_factory=dict)
    items: Mapping[str, Phrases] = field(default_factory=dict)
    ways: Mapping[str, str] = field(default_factory=dict)
    volume: int = 1
    # Conventions
    looks: Mapping[str, Light] = field(default_factory=dict)
    tolerances: Tolerances = field(default_factory=Tolerances)
    menus: Mapping[str, Mapping[str, str]] = field(default_factory=dict)
    beats: Mapping[str, str] = field(default_factory=dict)
    clips: Mapping[str, int] = field(default_factory=dict)
    durations: Durations = field(default_factory=Durations)

    def say(self, text: str, **blanks: object) -> str:
        line = self.texts[text]
        for name, value in blanks.items():
            line = line.replace(f"{{{name}}}", str(value))
        return " ".join(line.split())

    def switch_line(self, switch: str, on: bool) -> str:
        return self.say("switch_on" if on else "switch_off", switch=self.menus["rules"][switch])

    def way(self, name: str) -> str:
        return self.ways.get(name, WAYS[name][0])


# The first of each is the usual one.
WAYS = {
    "pick_ship": ("turn", "push"),
    "place_ship": ("push", "by itself"),
    "reveal": ("by itself", "press", "turn", "push", "item"),
    "set_volume": ("route", "placing", "battle"),
    "volume_is_for": ("each", "both"),
}
