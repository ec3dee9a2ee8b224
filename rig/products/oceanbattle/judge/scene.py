"""What every check has to hand, and how it gives its verdict."""

from collections import Counter
from collections.abc import Callable, Hashable, Iterable
from typing import Any, NoReturn

from rig.core.errors import WayLostError
from rig.core.events import DARK, Action, InstallClip, LinkCondition, Power, Press, Release, Stimulus, Turn
from rig.core.findings import Finding, Picture, UnitFailure
from rig.files.words import printable
from rig.judging.clauses import Clause
from rig.judging.deadlines import Deadline, Deadlines
from rig.products.oceanbattle import clauses
from rig.products.oceanbattle.face import DIAL
from rig.products.oceanbattle.judge.wire import Wire
from rig.products.oceanbattle.profile.values import USUAL_LOOKS
from rig.products.oceanbattle.reader.display import Display
from rig.products.oceanbattle.reader.lights import NAMES
from rig.products.oceanbattle.reader.observer import Observer


class LostError(WayLostError):
    def __init__(self, looking_for: str, display: Display) -> None:
        self.looking_for, self.page = looking_for, display.page
        super().__init__(
            f"the rig does not know this console's menus: it could not find {looking_for} on {display.page}; "
            "run rig learn --out PROFILE with the same --firmware or --bench, and pass --profile PROFILE"
        )


class Scene:
    """`exact` is whether the rulings pin every screen and light. `doing` says what a console was in the middle of."""

    def __init__(self, observer: Observer, *, virtual: bool, manual_only: bool) -> None:
        profile = self.profile = observer.profile
        self.observer, self.displays, self.margins = observer, observer.displays, observer.margins
        self.checks: Counter[str] = observer.checks
        self.manual_only, self.exact = manual_only, bool(profile.menus) and not manual_only
        self.tolerance = profile.durations.frame if virtual else profile.durations.real_tolerance
        self.wire = Wire(profile.durations)
        self.upset = False  # by a restart or a troubled link, after which a console may stand anywhere
        self.deadlines = Deadlines(self.margins, self.wire.put_off)
        self.now = 0
        self.timers: dict[str, int] = {}  # when the consoles should next act by themselves
        self.last: Stimulus | None = None
        self.doing: Callable[[Display], str] = lambda _: ""

    def held(self, *held: Clause) -> bool:
        """Count checks that fired and held."""
        for clause in held:
            self.checks[clause.id] += 1
        return True

    def fail(self, clause: Clause, display: Display, expected: str, saw: str, **details: Any) -> NoReturn:
        """End the game. The manual says nothing of a troubled link, so whatever follows from one breaks a ruling."""
        if display.partner and self.wire.troubled(self.now - self.profile.durations.link_recovery - 20_000):
            clause = clauses.LINK
        raise UnitFailure(self._finding(clause, display, expected, saw, details))

    def differ(self, ruling: Clause, display: Display, expected: str, saw: str, **details: Any) -> None:
        """Note a broken ruling, and play on."""
        if not self.manual_only:
            self.observer.differ(self._finding(ruling, display, expected, saw, details))

    def when_the_cause_is_due(self, name: Hashable, check: Callable[[], object]) -> None:
        """Where times are uncertain, a change may be dated before its cause on the other console."""
        if self.margins.slack:
            self.deadlines.open[name] = Deadline(self.now - self.margins.hold_up, check)
        else:
            check()

    def picture(self, looks: Iterable[int], lines: tuple[str, ...]) -> Picture:
        lights = {**USUAL_LOOKS, **self.profile.looks}
        return Picture(tuple(lights.get(NAMES[look], DARK) for look in looks), lines)

    def _finding(self, clause: Clause, display: Display, expected: str, saw: str, details: dict[str, Any]) -> Finding:
        usual = {"time": self.now, "who": self.observer.who(display.unit), "after": self.lead_up(display)}
        details = {**usual, "unit": display.unit, "seen_picture": display.picture, **details}
        return clause.finding(printable(expected), printable(saw), **details)

    def lead_up(self, display: Display) -> str:
        if (last := self.last) is None:
            return ""
        own = last.unit == display.unit or isinstance(last.action, LinkCondition)
        actor = "" if own else f"{self.observer.who(last.unit)}: "
        return f'after "{actor}{_words(last.action, self.displays[last.unit])}" {self.doing(display)}'.strip()


def seconds(time: int) -> str:
    return f"{time / 1000:g} s"


def _words(action: Action, display: Display) -> str:
    match action:
        case Press(key, duration):
            return "push dial" if key == DIAL else f"{'press' if duration else 'hold'} {display.board.name(key)}"
        case Release(key):
            return f"release {'dial' if key == DIAL else display.board.name(key)}"
        case Turn(direction):
            return f"turn dial {direction}"
        case Power(on):
            return "power on" if on else "power off"
        case InstallClip(clip):
            return f"install {clip}"
    return "a change to the link"
