"""The keys and the dial of one console."""

from collections.abc import Callable
from functools import cache

from rig.core.events import Press, Release, Turn
from rig.harness.session import Session
from rig.judging.touches import DETENT
from rig.products.oceanbattle.face import DIAL
from rig.products.oceanbattle.manual import LONGEST_PAUSE
from rig.products.oceanbattle.reader.observer import Observer

PATIENCE = (
    LONGEST_PAUSE + 2_000
)  # beyond the judge's, so that a fault of the console's is found before the rig gives up
_BETWEEN_TRIES = 300
_press = cache(Press)


class Hand:
    """Each input returns once its effect has had time to show, and has been judged."""

    def __init__(self, session: Session, unit: int) -> None:
        assert isinstance(session.oracle, Observer)
        self.session, self.unit = session, unit
        self.profile, self.display = session.oracle.profile, session.oracle.displays[unit]
        durations = self.profile.durations
        self._after_a_press = max(durations.press, durations.response) + durations.frame + 1
        self._after_a_turn = DETENT + (durations.frame if self.profile.menus else durations.response) + 1

    def tap(self, key: int) -> None:
        words = "push dial" if key == DIAL else f"press {self.display.board.names[key]}"
        self.act(words, _press(key, self.profile.durations.press))

    def push(self) -> None:
        self.tap(DIAL)

    def turn(self, detents: int) -> None:
        if not detents:
            return
        self.session.note(f"turn dial {detents}", self.unit)
        for _ in range(abs(detents)):
            page = self.display.page
            self.session.act(self.unit, Turn(1 if detents > 0 else -1))
            self.session.wait(self._after_a_turn)
            if self.display.page is page and self.session.virtual:
                self.session.wait(max(0, self._after_a_press - self._after_a_turn))
        self.session.settle()

    def act(self, words: str, action: Press | Release) -> None:
        session = self.session
        session.note(words, self.unit)
        session.act(self.unit, action)
        session.wait(self._after_a_press)
        session.settle()

    def await_(self, shows: Callable[[], object], limit: int = PATIENCE) -> bool:
        if shows():
            return True
        came = self.session.wait_until(shows, limit)
        self.session.settle()
        return came

    def insist(self, deed: Callable[[], object], done: Callable[[], object]) -> bool:
        """A console may take no input while it plays a jingle or an animation."""
        end = self.session.now + PATIENCE
        deed()
        while not self.await_(done, max(_BETWEEN_TRIES, self.profile.durations.transition)):
            if self.session.now > end:
                return False
            deed()
        return True
