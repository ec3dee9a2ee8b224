"""Replaces one console's reported lights with what its camera sees."""

from math import ceil

from rig.core.events import Event, Lit, Observation, Power
from rig.sensors.camera.analysis import Watcher
from rig.sensors.camera.analysis.reader import KeyReader
from rig.sensors.camera.brief import BriefLooks
from rig.sensors.sensor_set import CameraInput, FrameSource

_LEAST_LAG = 150  # ms behind, while no light is changing


class LightReader:
    """`reader` is from an inspection of this view."""

    def __init__(self, unit: int, sight: CameraInput, reader: KeyReader) -> None:
        self._unit, self._sight, self._reader = unit, sight, reader
        self._interval = sight.camera().interval
        self._film: FrameSource | None = None
        self.reset()

    @property
    def horizon(self) -> int:
        return self._looks.horizon

    def reset(self) -> None:
        self.close()
        self._watcher = Watcher(self._reader, self._interval, _LEAST_LAG)
        self._looks = BriefLooks(ceil(self._interval))

    def interpret(self, events: list[Event], until: int) -> list[Event]:
        self._film = self._film or self._sight.film()
        kept = [event for event in events if not self._take(event)]
        for frame in self._film.frames(until):
            for change in self._watcher.see(frame):
                self._looks.sense(change)
        for (time, uncertainty, source, light), numbers in self._looks.release(until, self._watcher.horizon):
            kept.append(Observation(time, uncertainty, self._unit, "lights", Lit(light, numbers), source))
        return kept

    def close(self) -> None:
        if self._film:
            self._film.close()
        self._film = None

    def _take(self, event: Event) -> bool:
        if event.unit != self._unit:
            return False
        if not isinstance(event, Observation):
            if isinstance(event.action, Power):
                self._looks.switch(event.time)
        elif isinstance(event.value, Lit):
            self._looks.report(event.time, event.uncertainty, event.value)
            return True
        return False
