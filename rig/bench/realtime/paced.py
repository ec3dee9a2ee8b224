"""Units that depend on the host: emulated ones, and those whose link it carries. When it is held up, they wait for it.

Each runs on its own timer, but never further than a short stride past what the rig has seen of them all. So a busy
host makes a run slower, and no less exact. The bench's time is the units' own, and their timers' rate is held to the
host's.
"""

from heapq import heappop

from rig.bench.realtime.base import OwnClockBench
from rig.bench.realtime.clock import MOST_DRIFT, UnitClock
from rig.bench.realtime.hold_ups import POLL
from rig.bench.realtime.unit import OwnClockUnit, Report
from rig.core.errors import BenchError
from rig.core.events import Action, Death, Event, InstallClip, LinkCondition, Observation, Power, Stimulus
from rig.core.transport import UnitDiedError
from rig.testport.actions import words
from rig.testport.replies import ProtocolError

_CLOCK_EVERY = 250  # ms
_LONGEST_STEP = 100  # ms of a real unit's firmware; its clock may have waited meanwhile, which hides the delay
_LONGEST_STANDSTILL = 10_000  # ms of the host's


class PacedBench(OwnClockBench):
    @property
    def stride(self) -> int:
        """Also each event's uncertainty: a unit that was held up, or a frame on the link, is at most this late."""
        return max(self.limit // 3, 1)

    def _begin(self, seed: int) -> None:
        super()._begin(seed)
        self._known = self._granted = 0  # the units may run up to `_granted`
        self._booted_at = [0] * len(self._units)
        self._timers = [UnitClock() for _ in self._units]
        self._next_clock_check = 0

    def act(self, unit: int, action: Action) -> None:
        """The units first come to a stop together, so that no effect is dated before its cause."""
        target = self._units[unit]
        self._reach(self._granted)
        self.now = self._granted
        self._backlog.add([Stimulus(self.now, self.stride if len(self._units) > 1 else 0, unit, action)])
        try:
            self._apply(target, action)
        except UnitDiedError as death:
            self._bury(target, death)

    def run(self, until: int) -> list[Event]:
        self._reach(max(until, self.now), or_observation=True)
        self.now = self.horizon = max(self.now, min(until, self._backlog.first_observed))
        return self._backlog.release(self.horizon)

    def _apply(self, unit: OwnClockUnit, action: Action) -> None:
        if isinstance(action, Power | InstallClip):
            unit.revive()
        if isinstance(action, LinkCondition):
            self._cable.condition = action
        elif isinstance(action, InstallClip):
            unit.port.command(b"CLIP %s %d" % (action.clip.encode(), action.length))
        elif isinstance(action, Power) and action.on:
            self._booted_at[unit.number], self._timers[unit.number] = self.now, UnitClock()
            self._take(unit, unit.boot(action.seed, b"held", tunnel=self._tunnel, test_mode=action.test_mode))
            self._check_clock(unit)
        elif isinstance(action, Power):
            unit.stop()
            unit.port.command(b"HALT")
        elif unit.powered:
            for word in words(action):
                self._take(unit, unit.ask(b"DO 0 0 " + word))

    def _reach(self, time: int, *, or_observation: bool = False) -> None:
        moved, was = self._host(), self._known
        while self._known < (stop := min(time, self._backlog.first_observed) if or_observation else time) or (
            self._known < self.now
        ):
            began = self._host()
            self._round(max(stop, self.now))
            if self._known > was:
                moved, was = self._host(), self._known
            elif self._host() - moved > _LONGEST_STANDSTILL:
                raise BenchError("a unit's clock stands still; check the board's timer with: rig doctor")
            if self._known < stop:
                self._computer.sleep(min(began + POLL - self._host(), self._granted - self._known))

    def _round(self, stop: int) -> None:
        running = [unit for unit in self._units if unit.powered]
        if not running:
            self._known = self._granted = max(self._granted, stop)
            return
        checking = self._known >= self._next_clock_check
        if checking:
            self._next_clock_check = self._known + _CLOCK_EVERY
        for unit in running:
            try:
                while unit.inbox and unit.inbox[0][0] <= self._time_of(unit):
                    self._take(unit, unit.ask(b"DO 0 0 " + heappop(unit.inbox)[2]))
                if checking:
                    self._check_clock(unit)
            except UnitDiedError as death:
                self._bury(unit, death)
        next_frame = min((int(unit.inbox[0][0]) for unit in running if unit.inbox), default=stop)
        self._granted = max(self._granted, min(stop, self._known + self.stride, next_frame))
        for unit in running:
            try:
                if unit.powered:
                    self._take(unit, unit.poll(self._granted - self._booted_at[unit.number]))
            except UnitDiedError as death:
                self._bury(unit, death)
        self._known = min((self._time_of(unit) for unit in running if unit.powered), default=self._granted)

    def _time_of(self, unit: OwnClockUnit) -> int:
        return self._booted_at[unit.number] + unit.time

    def _take(self, unit: OwnClockUnit, report: Report) -> None:
        start = self._booted_at[unit.number]
        if self._time_of(unit) > self._granted:
            raise ProtocolError(f"of {unit.port.name} let its clock run on past", b"%d" % (self._granted - start))
        for time, frame in report.frames:
            self._carry(unit, start + time, frame)
        for time, channel, value in (change for change in report.changes if not isinstance(change, int)):
            self._backlog.add([Observation(start + time, self.stride, unit.number, channel, value)])

    def _check_clock(self, unit: OwnClockUnit) -> None:
        timer, sent = self._timers[unit.number], self._host()
        counted, longest_step = unit.clock()
        timer.sample(sent, counted, self._host())
        if longest_step > _LONGEST_STEP and not self.info.emulated:
            raise BenchError(
                f"one step of the firmware in {unit.port.name} took {longest_step} ms, which a tunnel would hide; "
                "judge it with link: wire"
            )
        if abs(timer.drift) - timer.drift_error > MOST_DRIFT:
            wrong = f"runs at {1 / (1 + timer.drift):.0%} of the true rate"
            if self.info.emulated:
                raise BenchError(f"the emulated clock of {unit.port.name} {wrong}; use clock: virtual")
            raise UnitDiedError(f"its clock {wrong}")

    def _bury(self, unit: OwnClockUnit, death: UnitDiedError) -> None:
        """It is dated at its last reply: what it left undone is no finding."""
        unit.stop()
        unit.dead = True
        time = max(self._time_of(unit), self.now)
        self._backlog.add([Observation(time, self.stride, unit.number, "death", Death(str(death)))])
