"""Turns each light's plain colours over time into looks: steady, blinking or pulsing."""

from collections import defaultdict
from collections.abc import Iterable
from itertools import takewhile
from math import ceil, inf
from typing import NamedTuple

from rig.core.events import DARK, Light, Lit, Pattern
from rig.sensors.camera.plateaus import Blink, Colour, Plateau, Resolution, add_sample, find_blink, find_pulse

_SAME_PERIOD = 0.15
_STEPS_TO_RETIME = 6
_RAGGED_FRAMES = 4


class Onset(NamedTuple):
    """A look began at `time`, give or take `uncertainty`."""

    time: int
    uncertainty: int
    lit: Lit


class BlinkClassifier:
    """Give it colours with `see`, and collect looks with `advance`. Every light starts dark.

    With no `interval`, colours are exact and are given when they change. A sampled source gives every light in every
    frame, `interval` ms apart, with an error of up to `noise` levels.

    The horizon is `lag` ms behind. With `least_lag` it is only that far behind while every light is at rest. Then a
    blink that grows out of a steady light of its own colour is dated at most that far back.
    """

    def __init__(
        self, *, interval: float = 0, noise: float = 0, longest_period: int = 1200, least_lag: int | None = None
    ) -> None:
        self._resolution = Resolution(interval, noise, longest_period)
        self._tracks: dict[int, _Track] = {}
        self._stirring: dict[int, _Track] = {}  # those with something still to judge or to return
        self._now = 0
        self.lag = longest_period * 3 // 2
        self._least_lag = self.lag if least_lag is None else least_lag
        self.horizon = -self._least_lag
        """Every change up to and including this time has been returned."""

    def see(self, time: int, numbers: Iterable[int], colour: Colour) -> None:
        """These lights have this red, green and blue at `time`."""
        if time < self._now:
            raise ValueError(f"a colour at {time} ms came after {self._now} ms")
        self._now = time
        for number in numbers:
            if number not in self._tracks:
                self._tracks[number] = _Track(self._resolution, time)
            self._stirring[number] = self._tracks[number]
            add_sample(self._tracks[number].steps, time, colour, self._resolution)

    def advance(self, now: int) -> list[Onset]:
        """Nothing more happened before `now`. Returns the changes up to the new horizon, in time order."""
        self._now = max(self._now, now)
        unjudged = min((track.unjudged_from for track in self._stirring.values()), default=inf)
        at_rest_until = min(self._now, unjudged - 1) - self._least_lag
        return self._release(int(max(self._now - self.lag, at_rest_until)))

    def finish(self, now: int) -> list[Onset]:
        """End the stream, and return the rest. A look that began just before `now` may be taken for steady."""
        self._now = max(self._now, now)
        for track in self._tracks.values():
            track.cut_off(self._now)
        return self._release(self._now)

    def _release(self, horizon: int) -> list[Onset]:
        self.horizon = max(self.horizon, horizon)
        groups: defaultdict[tuple[int, int, Light], list[int]] = defaultdict(list)
        for number, track in list(self._stirring.items()):
            track.decide(self.horizon)
            while track.changes and track.changes[0][0] <= self.horizon:
                groups[track.changes.pop(0)].append(number)
            if not track.changes and track.unjudged_from == inf:
                del self._stirring[number]
        return [
            Onset(time, uncertainty, Lit(light, bytes(sorted(numbers))))
            for (time, uncertainty, light), numbers in sorted(groups.items())
        ]


class _Track:
    """One light. Each step is judged once, when enough of what follows it is known."""

    def __init__(self, resolution: Resolution, time: int) -> None:
        self.steps = [Plateau(time, (0, 0, 0))]
        self.changes: list[tuple[int, int, Light]] = []
        self._resolution = resolution
        self._judged = False  # whether the first of `steps` has been
        self._look = DARK
        self._blink: Blink | None = None
        self._pulse_end = 0.0  # as far as is known
        self._doubt = 0.0  # how long the last look may have been over before the next step showed it
        self._released = time  # no change may be dated at or before this

    @property
    def unjudged_from(self) -> float:
        first = int(self._judged)
        return self.steps[first].start if first < len(self.steps) else inf

    def cut_off(self, now: int) -> None:
        """Drop a last step that is too young to tell from the rhythm before it."""
        last = self.steps[-1]
        if len(self.steps) < 3:
            return
        before = self.steps[-4:-1]
        if find_blink(before[-2:], self._resolution) or find_pulse(self.steps[-8:-1], self._resolution):
            longest = max(step.length for step in before[-2:])
            if now - last.start <= longest + self._resolution.slack(longest):
                last.length = max(now - last.start, 1)

    def decide(self, horizon: int) -> None:
        steps = self.steps
        while True:
            if self._judged:
                if len(steps) == 1:
                    return
                if steps[1].start > horizon:
                    # A blink that grows out of a steady light of its colour began before its first gap.
                    if steps[1].start <= horizon + self._resolution.longest_period / 2:
                        self._look_for_hidden_start(horizon)
                    return
                self._look_for_hidden_start(horizon)
                del steps[0]
                self._judged = False
            if steps[0].start > horizon:
                return
            self._judge(steps[0])
            self._judged = True

    def _look_for_hidden_start(self, horizon: int) -> None:
        if self._look.pattern == "steady" and (blink := self._blink_out_of(self.steps[0])):
            start = max(self.steps[1].start - round(blink.on), self._released + 1)
            if start <= horizon:
                self._doubt = blink.on
                self._begin_blink(start, blink)
        self._released = horizon

    def _judge(self, step: Plateau) -> None:
        self._released = step.start
        if self._judge_pulse(step) or self._judge_ragged_edge(step):
            return
        if self._resolution.is_dark(step):
            self._judge_dark(step)
        else:
            self._judge_lit(step)

    def _judge_pulse(self, step: Plateau) -> bool:
        pulse = find_pulse(self.steps, self._resolution)
        pulsing = self._look.pattern == "pulse" and step.start + step.length / 2 < self._pulse_end
        if pulse and (pulse.regular or not pulsing):
            self._blink = None
            self._begin(step.start, pulse.colour, "pulse", pulse.period)
        if pulse:
            self._pulse_end = max(self._pulse_end, pulse.end)
        elif not pulsing:
            return False
        self._doubt = step.length
        return True

    def _judge_ragged_edge(self, step: Plateau) -> bool:
        """Pass over the few frames in which a blink is cut off at its start or end."""
        resolution = self._resolution
        frames = len(list(takewhile(resolution.is_one_frame, self.steps)))
        if not 0 < frames <= _RAGGED_FRAMES:
            return False
        rest = self.steps[frames:]
        coming = find_blink(rest, resolution) or find_blink(rest[1:], resolution)
        if self._look.pattern != "blink" and not coming:
            return False
        # Only what the looks on either side could have made of the frame; any other colour is a glitch.
        sides = [self._look[:3], rest[0].colour, coming.colour if coming else (0, 0, 0)]
        if not resolution.is_blend(step.colour, sides):
            return False
        self._doubt += step.length
        return True

    def _judge_dark(self, step: Plateau) -> None:
        resolution, blink = self._resolution, self._blink
        coming = find_blink(self.steps[1:], resolution) or find_blink(self.steps, resolution)
        room = (blink.off if blink else 0) + (coming.off if coming else 0)
        if not room or step.length > room + resolution.slack(room):
            self._doubt = max(self._doubt, blink.off if blink else 0)
            self._begin_steady(step.start, (0, 0, 0))
        elif blink:
            self._doubt = step.length
            if not resolution.same_length(step.length, blink.off):
                self._blink = None  # out of step, so what follows must show its own rhythm
        elif coming:
            self._begin_blink(step.start, coming)

    def _judge_lit(self, step: Plateau) -> None:
        resolution = self._resolution
        blink = self._blink if self._blink and resolution.same_colour(self._blink.colour, step.colour) else None
        found, later = find_blink(self.steps, resolution), self._blink_out_of(step)
        if blink and resolution.same_length(step.length, blink.on):
            self._doubt = 0
            if found and found.steps >= _STEPS_TO_RETIME:
                self._begin_blink(step.start, found)
        elif found and found.steps > (max(later.steps, 2) if later else 2):
            self._begin_blink(step.start, found)
        elif later:
            spare = step.length - later.on
            if spare <= resolution.slack(later.on) and not blink:
                self._begin_blink(step.start, later)
            elif blink and spare <= blink.on + resolution.slack(blink.on):
                self._doubt = later.on
                self._begin_blink(step.start + max(round(spare), 0), later)
            else:
                self._begin_steady(step.start, step.colour)
        elif blink and step.length < blink.on:
            self._blink, self._doubt = None, 0
        elif brief := found or self._single_flash(step):
            self._begin_blink(step.start, brief)
        else:
            self._doubt = max(self._doubt, blink.on if blink else 0)
            self._begin_steady(step.start, step.colour)

    def _blink_out_of(self, step: Plateau) -> Blink | None:
        """The blink, of this lit step's colour, whose first whole half is the gap after it."""
        blink = find_blink(self.steps[1:], self._resolution)
        return blink if blink and self._resolution.same_colour(blink.colour, step.colour) else None

    def _single_flash(self, step: Plateau) -> Blink | None:
        """A flash and a shorter gap are a blink cut off in its first period, unless the gap opens the next blink."""
        resolution = self._resolution
        if len(self.steps) < 3 or step.length > resolution.longest_period / 2:
            return None
        gap, coming = self.steps[1], find_blink(self.steps[2:], resolution)
        if not resolution.is_dark(gap) or not step.length / 3 <= gap.length <= step.length:
            return None
        if coming and gap.length <= coming.off + resolution.interval:
            return None
        return Blink(step.colour, step.length, step.length, 2)

    def _begin_blink(self, time: int, blink: Blink) -> None:
        self._doubt = min(self._doubt, max(blink.on, blink.off))  # any sooner, and it would have flashed sooner
        if self._look.pattern == "blink" and self._resolution.same_colour(blink.colour, self._look[:3]):
            self._doubt += blink.on  # its first flash may have run into the last of the old blink
        self._blink = blink
        self._begin(time, blink.colour, "blink", blink.on + blink.off)

    def _begin_steady(self, time: int, colour: Colour) -> None:
        self._blink = None
        self._begin(time, colour, "steady", 0)

    def _begin(self, time: int, colour: Colour, pattern: Pattern, period: float) -> None:
        doubt, self._doubt = self._doubt, 0
        if self._is_showing(colour, pattern, period):
            return
        red, green, blue = (min(round(level), 255) if level > self._resolution.noise / 2 else 0 for level in colour)
        self._look = Light(red, green, blue, pattern, round(period))
        self.changes.append((time, ceil(doubt + self._resolution.interval), self._look))

    def _is_showing(self, colour: Colour, pattern: Pattern, period: float) -> bool:
        look = self._look
        if pattern != look.pattern or abs(period - look.period) > _SAME_PERIOD * period:
            return False
        if pattern == "pulse":  # its peak falls between samples
            return self._resolution.same_hue(colour, look[:3]) and 0.8 < max(colour) / max(look[:3]) < 1.25
        return self._resolution.same_colour(colour, look[:3])
