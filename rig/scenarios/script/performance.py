"""A scenario under way. It keeps the time between its steps."""

from collections.abc import Callable
from typing import Any

from rig.core.errors import BenchError, UnsupportedError
from rig.core.events import NEVER, Action, LinkCondition, Observation, Power, Stimulus
from rig.core.panel import PanelState
from rig.harness.stand import Stand
from rig.scenarios.dialect import Dialect, Opening

PATIENCE = 60_000  # of a `wait until` with no `takes`
_TOLERABLE_LATENESS = 500
_NO_CHANGE = (0, 0)  # a time and its uncertainty


class Performance:
    """A `wait` counts from `mark`: the start of the last plain action, or the end of any other step but `expect`.

    So a file can give each input its exact time, and a check that is added later moves none of them.
    """

    def __init__(self, stand: Stand, dialect: Dialect[Any], opening: Opening[Any], seed: int | None) -> None:
        self.stand, self.dialect, self.opening = stand, dialect, opening
        self.session = stand.session(opening.units, seed)
        self.players = dialect.players(self.session)
        self.began = self.mark = self.acted_at = 0
        self._pause = 0  # what the last action needs before another, if no wait says otherwise
        self._timed = True
        self._booting = False
        self._lateness = 0
        self._moved_on = False
        self._counts_from_action = False
        self.panels = [PanelState(unit, stand.product.face.lights) for unit in range(opening.units)]
        self.changes = [_NO_CHANGE] * opening.units  # the last that each panel has followed
        self._followed = 0
        self._sent_before = [0] * opening.units

    @property
    def _exact(self) -> bool:
        return self.session.virtual and self.session.bench.horizon == self.session.now

    @property
    def leeway(self) -> int:
        """How long after a time limit a change may be dated, and yet have been in time."""
        return 0 if self._exact else _TOLERABLE_LATENESS

    @property
    def mark_doubt(self) -> int:
        """How much later than meant the action that `mark` counts from may have reached the unit."""
        if self._exact or not self._counts_from_action:
            return 0
        last = next((event for event in reversed(self.session.events) if isinstance(event, Stimulus)), None)
        return max(0, last.time + last.uncertainty - self.acted_at) if last else 0

    def open(self) -> None:
        self.opening.play(self.players)
        self.began = self.mark = self.session.now
        self._timed = False
        self._count_afresh()

    def link(self, condition: LinkCondition, text: str) -> None:
        self.act(0, condition, text)
        self._count_afresh()

    def frames_sent(self, unit: int) -> int:
        """Since the last `link` step, or else since the steps began."""
        if not self._exact:
            raise UnsupportedError("frames can be counted only on a virtual clock, with no sensors")
        return self.session.bench.frames_sent(unit) - self._sent_before[unit]

    def act(self, unit: int, action: Action, text: str, lasting: int = 0) -> None:
        self._begin()
        self.session.note(text, unit)
        self.session.act(unit, action)
        self._counts_from_action = True
        self._pause = self.dialect.pace + max(0, lasting - self.dialect.press)
        self._booting |= isinstance(action, Power) and action.on

    def power_on(self, unit: int) -> None:
        self._begin()
        self.session.power(unit)
        self._pause, self._booting, self._counts_from_action = self.dialect.pace, True, True

    def do(self, deed: Callable[[Any], object]) -> None:
        """One of the product's own verbs."""
        self._begin()
        self.session.settle()
        deed(self.players)
        self.mark, self._counts_from_action = self.session.now, False

    def wait(self, duration: int) -> None:
        self._wait_for(self.mark + duration)
        self.mark, self._pause, self._timed, self._booting = self.mark + duration, 0, True, False

    def saw_change(self, time: int) -> None:
        """What follows a `wait until` counts from the change, and an action gives it a moment as a person would."""
        self.mark, self._pause, self._timed = time, self.dialect.pace, False
        self._counts_from_action = False

    def catch_up(self) -> None:
        """Let the last action take effect, and the bench report all that it saw of it."""
        self._wait_for(self.mark + self._pause)
        moment = self.session.now
        self.session.settle()
        self._follow(moment)
        self._moved_on = not self._exact and any(
            isinstance(event, Observation) and event.time - event.uncertainty > moment + _TOLERABLE_LATENESS
            for event in self.session.events[self._followed :]
        )
        self._follow(NEVER)

    def look_for(self, condition: Callable[[], bool]) -> bool:
        """Move the panels on from `mark`, a moment at a time. A slow bench may report many moments at once."""
        events, self._moved_on = self.session.events, False
        self._follow(self.mark)
        while not condition():
            if self._followed == len(events):
                return False
            self._follow(events[self._followed].time)
        return True

    def check_punctual(self) -> None:
        """What the author expected depends on the timing, so a miss means nothing if the rig did not keep to it."""
        if self._moved_on:
            raise BenchError("the bench was too slow for the scenario: the units had moved on before it could tell")
        if self._lateness > _TOLERABLE_LATENESS:
            raise BenchError(f"the bench or this computer was too slow for the scenario: {self._lateness} ms late")

    def hear_the_oracle(self, came: Callable[["Performance"], bool]) -> None:
        """After a missed time, let the change come and be judged. The oracle knows best which requirement it breaks."""
        known = len(self.stand.differences)

        def objects() -> bool:
            return len(self.stand.differences) > known

        self.session.wait_until(lambda: objects() or self.look_for(lambda: came(self)), PATIENCE)
        self.session.settle()
        if objects():
            self.stand.finish()

    def get_ready(self) -> None:
        """Wait as long as an action would, if it came next."""
        if not self._timed:
            if self._booting:
                self.session.settle()
                self._pause, self._booting = self.session.now - self.mark + self.dialect.pace, False
            self._wait_for(self.mark + self._pause)
            self.dialect.rest(self.players)

    def _count_afresh(self) -> None:
        if "link-faults" in (info := self.session.bench.info).capabilities:
            self._sent_before = [self.session.bench.frames_sent(unit) for unit in range(info.units)]

    def _begin(self) -> None:
        self.get_ready()
        self.mark = self.acted_at = self.session.now
        self._pause, self._timed = 0, False

    def _follow(self, time: int) -> None:
        events = self.session.events
        while self._followed < len(events) and (event := events[self._followed]).time <= time:
            self._followed += 1
            if event.unit < len(self.panels):
                self.panels[event.unit].follow([event])
                if isinstance(event, Observation):
                    self.changes[event.unit] = event.time, event.uncertainty

    def _wait_for(self, time: int) -> None:
        if time > self.session.now:
            self.session.wait(time - self.session.now)
        elif self._exact:  # Any other bench may be past that time only because its last check was slow.
            return
        self._lateness = max(self._lateness, self.session.now - time)
