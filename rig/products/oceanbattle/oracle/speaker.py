"""Holds what one console sounded against the beats that its lights showed."""

from collections import Counter, deque
from dataclasses import dataclass

from rig.core.events import NEVER, Sound
from rig.products.oceanbattle.model.stage import Beat, Moment
from rig.products.oceanbattle.oracle.broken import Broken, seconds
from rig.products.oceanbattle.oracle.margins import LATEST_WORD, Margins

Span = tuple[int, int]


@dataclass(slots=True)
class _Due:
    beat: Beat
    length: int
    start: Span
    stop: Span = (NEVER, NEVER)


@dataclass(slots=True)
class _Heard:
    sound: Sound
    sensed: bool
    start: int
    end: int | None = None


class Speaker:
    """The two are paired in order, as either may be known first."""

    def __init__(self, unit: int, margins: Margins, checks: Counter[str]) -> None:
        self._unit, self._margins, self._checks = unit, margins, checks
        self._wanted: deque[_Due] = deque()
        self._heard: deque[_Heard] = deque()
        self._muted = False
        self.due = NEVER

    @property
    def settled(self) -> bool:
        return len(self._wanted) == len(self._heard)

    def beat(self, beat: Beat, at: Moment) -> None:
        if self._wanted and self._wanted[-1].stop[0] == NEVER:
            self._wanted[-1].stop = (at.first, at.last)
        if beat.checks:
            self._muted = beat.clip is None
        if beat.clip:
            self._wanted.append(_Due(beat, at.clips[beat.clip], (at.first, at.last)))
        if self._wanted or self._heard:
            self.due = at.first

    def hear(self, time: int, sound: Sound | None, *, sensed: bool) -> None:
        if self._heard and self._heard[-1].end is None:
            self._heard[-1].end = time
        if sound:
            self._heard.append(_Heard(sound, sensed, time))
        self.due = min(self.due, time + self._margins.spread)

    def judge(self, time: int) -> None:
        tolerance = self._margins.tolerance + self._margins.slack
        # The lights have the first word, since they say more about what went wrong.
        patience = self._margins.patience + tolerance + LATEST_WORD
        while self._wanted and self._heard:
            self.due = self._pair(self._wanted[0], self._heard[0], time, tolerance, patience)
            if self.due > time:
                return
            self._checks.update(self._wanted.popleft().beat.checks)
            self._heard.popleft()
        self.due = NEVER
        if self._wanted and (due := self._wanted[0]):
            self.due = due.start[1] + tolerance + self._margins.hold_up
            if self.due <= time:
                raise Broken("SOUND-1", f"the sound {due.beat.clip}", "no such sound", self._unit, due.start[0])
        elif self._heard and (heard := self._heard[0]):
            self.due = heard.start + patience
            if self.due <= time:
                requirement = "SOUND-4" if self._muted else "SOUND-2"
                raise Broken(requirement, "no new sound", f"the sound {heard.sound.clip}", self._unit, heard.start)

    def _pair(self, due: _Due, heard: _Heard, time: int, tolerance: int, patience: int) -> int:
        """The time at which the two can be judged. If that is not later than `time`, they agree."""
        self._check_start(due, heard, tolerance)
        natural, (stop_first, stop_last) = heard.start + due.length, due.stop
        latest = min(natural, stop_last) + tolerance
        if heard.end is None and time < latest + self._margins.hold_up:
            return latest + self._margins.hold_up
        if heard.end is not None and heard.end <= latest:
            if heard.end >= min(natural, stop_first) - tolerance:
                return time
            if stop_first == NEVER and time < heard.end + patience:
                return heard.end + patience
        wanted = f"{due.beat.clip} to play for {seconds(min(natural, stop_first) - heard.start)}"
        saw = f"it played for {seconds(heard.end - heard.start)}" if heard.end is not None else "it played on"
        raise Broken(due.beat.checks[1], wanted, saw, self._unit, min(heard.end or latest, latest))

    def _check_start(self, due: _Due, heard: _Heard, tolerance: int) -> None:
        beat, sound, unit = due.beat, heard.sound, self._unit
        if sound.clip != beat.clip:
            raise Broken(beat.checks[0], f"the sound {beat.clip}", f"the sound {sound.clip}", unit, heard.start)
        if sound.volume != beat.volume and not heard.sensed:
            raise Broken("START-8", f"volume {beat.volume}", f"volume {sound.volume}", unit, heard.start)
        if not due.start[0] - tolerance <= heard.start <= due.start[1] + tolerance:
            late = heard.start - due.start[0]
            saw = f"it started {seconds(abs(late))} {'late' if late > 0 else 'early'}"
            raise Broken("SOUND-1", f"{beat.clip} to start with its lights", saw, unit, heard.start)
