"""Works a console of which nothing is known, and keeps every screen that it shows."""

from collections.abc import Callable
from typing import NoReturn

from rig.core import events
from rig.core.errors import BenchError
from rig.core.events import Observation
from rig.harness.session import Session
from rig.judging.phrases import Phrase
from rig.products.oceanbattle.learn.menus import Item, Screen, read_items, text_of
from rig.products.oceanbattle.learn.words import VOLUME, has
from rig.products.oceanbattle.player.console import Console

_QUIET = 2_000  # ms with no new screen, after which a console is taken to wait for the player
_LONGEST_SHOW = 12_000
_MOST_PLACES = 40


class StuckError(BenchError):
    """`key` is the part of the profile that a person must write instead."""

    def __init__(self, console: Console, tried: str, key: str) -> None:
        screen = "".join(f"\n    | {line}" for line in console.display.shown) or " is blank"
        super().__init__(
            f"lost: {tried}. The screen{screen}\n  Write {key} in the profile by hand; see docs/profiles.md"
        )


def screens_of(session: Session, unit: int, since: int = 0) -> list[Screen]:
    seen = (event for event in session.events if isinstance(event, Observation) and event.unit == unit)
    return [event.value.lines for event in seen if isinstance(event.value, events.Screen) and event.time >= since]


class Explorer:
    """`transitions` are how long the console went on changing after each push, and `responses` how soon it began to."""

    def __init__(self, console: Console, transitions: list[int], responses: list[int]) -> None:
        self.console, self._transitions, self._responses = console, transitions, responses
        self._display, self._session = console.display, console.session
        self._restless: set[int] = set()

    @property
    def screen(self) -> Screen:
        """Without the lines that change by themselves."""
        rows = ("" if row in self._restless else line.rstrip() for row, line in enumerate(self._display.shown))
        return (*rows, *[""] * (8 - len(self._display.shown)))

    def stuck(self, tried: str, key: str) -> NoReturn:
        raise StuckError(self.console, tried, key)

    def watch(self, time: int) -> list[Screen]:
        """Each screen that shows in that time."""
        end, screens = self._session.now + time, [self._display.shown]
        while self._session.now < end:
            if self._session.wait_until(lambda: self._display.shown != screens[-1], end - self._session.now):
                screens.append(self._display.shown)
        return screens

    def settle(self) -> list[Screen]:
        """Wait until nothing new shows. Gives all that did."""
        start, seen = self._session.now, [self._display.shown]
        last = start
        while self._session.now - start < _LONGEST_SHOW:
            if not self._session.wait_until(lambda: self._display.shown not in seen, _QUIET):
                break
            seen.append(self._display.shown)
            last = self._session.now
        lately = self.watch(_QUIET // 2) if len(seen) > 1 else seen
        self._restless = {row for row in range(8) if len({screen[row : row + 1] or ("",) for screen in lately}) > 1}
        if not self._restless:
            self._transitions.append(last - start)
        return seen

    def push(self, tries: int = 4) -> bool:
        """Whether the screen or the ships changed."""
        before = self.screen, self._display.white
        for _ in range(tries):
            self._timed(self.console.push)
            changed = (self.screen, self._display.white) != before
            self.settle()
            if changed or (self.screen, self._display.white) != before:
                return True
        return False

    def turn(self, direction: int) -> bool:
        before = self.screen
        self._timed(lambda: self.console.turn(direction))
        return self.screen != before

    def scan(self) -> tuple[list[Screen], int]:
        """The screen at each place of the dial, in clockwise order, and the place at which it stood and is left."""
        screens = [self.screen]
        while len(screens) < _MOST_PLACES and self.turn(1):
            if self.screen in screens:
                place = screens.index(self.screen)
                self.console.turn(-place)
                return screens[place:], -place % len(screens[place:])
            screens.append(self.screen)
        back = [self.screen]
        while len(back) < _MOST_PLACES and self.turn(-1):
            back.append(self.screen)
        place = max(0, len(back) - len(screens))
        self.console.turn(place)
        return back[::-1], place

    def items(self, meaning: Callable[[str], object], *, volume: bool = False) -> tuple[list[Item], int]:
        """None if the dial does nothing here or, unless that is wanted, only sets the `volume`."""
        screens, place = self.scan()
        if len(screens) < 2:  # It may have been busy.
            self.watch(_QUIET)
            screens, place = self.scan()
        rows = [row for row in range(len(screens[0])) if len({screen[row] for screen in screens}) > 1]
        worded = [[each[row] for each in screens if has(r"[^\W\d]", each[row])] for row in rows]
        loudness = [sum(not has(VOLUME, line) for line in lines) <= 1 for lines in worded]
        if not rows or (not volume and all(loudness) and any(has(VOLUME, text_of(each)) for each in screens)):
            return [], 0
        return read_items(screens, meaning), place

    def point(self, phrase: str, key: str) -> None:
        if not self.console.navigator.point_at((Phrase(phrase),), patient=False):
            self.stuck(f'the dial does not come back to "{phrase}"', key)

    def shows(self, phrase: str) -> bool:
        return bool(Phrase(phrase).search(text_of(self._display.shown)))

    def _timed(self, deed: Callable[[], None]) -> None:
        start, before, count = self._session.now, self._display.shown, len(self._session.events)
        deed()
        if self._display.shown != before and not self._restless:
            self._responses.append(next(e.time for e in self._session.events[count:] if e[3] == "screen") - start)
