"""Replaces one console's reported lights with what its camera sees."""

from rig.bench.sensors.kit import Film, Sight
from rig.core.events import Event, Observation
from rig.sensing.camera import Watcher
from rig.sensing.camera.reader import KeyReader

_LEAST_LAG = 150  # ms behind, while no light is changing


class Eyes:
    """`reader` is from an inspection of this view."""

    def __init__(self, unit: int, sight: Sight, reader: KeyReader) -> None:
        self._unit, self._sight, self._reader = unit, sight, reader
        self._interval = sight.camera().interval
        self._film: Film | None = None
        self._watcher = Watcher(reader, self._interval, _LEAST_LAG)

    @property
    def horizon(self) -> int:
        return self._watcher.horizon

    def reset(self) -> None:
        self.close()
        self._watcher = Watcher(self._reader, self._interval, _LEAST_LAG)

    def interpret(self, events: list[Event], until: int) -> list[Event]:
        self._film = self._film or self._sight.film()
        events = [
            event
            for event in events
            if not (type(event) is Observation and event.unit == self._unit and event.channel == "lights")
        ]
        for frame in self._film.frames(until):
            for time, uncertainty, lit in self._watcher.see(frame):
                events.append(Observation(time, uncertainty, self._unit, "lights", lit, "sensed"))
        return events

    def close(self) -> None:
        if self._film:
            self._film.close()
        self._film = None
