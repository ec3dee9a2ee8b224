"""Drives the units in the test port's test mode, for an inspection or to aim a camera."""

from __future__ import annotations

from typing import TYPE_CHECKING

from rig.core.bench import LACKING, Bench
from rig.core.errors import BenchError, UnsupportedError
from rig.core.events import (
    DARK,
    Action,
    Death,
    Event,
    FillScreen,
    Illuminate,
    Observation,
    Power,
    Probe,
)
from rig.core.face import Face
from rig.core.transport import UnitDiedError
from rig.sensors.camera.interface import Card, Frame
from rig.sensors.camera.panel import panel_of
from rig.sensors.captures import Captures
from rig.sensors.sensor_set import CameraInput

if TYPE_CHECKING:
    from rig.sensors.camera.analysis import Inspection, Thresholds

_SETTLING = 40  # ms for the lights and the screen to follow an order


class Tester:
    """`unit` is under test, and its death raises `UnitDiedError`. The death of the other is the bench's trouble."""

    def __init__(self, bench: Bench, face: Face, unit: int = 0) -> None:
        if "test" not in bench.info.capabilities:
            raise UnsupportedError(f"this needs {LACKING['test']}, which the bench {bench.info.name} lacks")
        self.bench, self.face, self.unit = bench, face, unit
        self.events: list[Event] = []
        self.captures = Captures()
        bench.reset(0)

    def act(self, action: Action, unit: int | None = None) -> None:
        self.bench.act(self.unit if unit is None else unit, action)

    def boot(self, unit: int | None = None) -> list[Event]:
        """Start afresh: dark, silent, and reporting any switch that is closed."""
        self.act(Power(True, test_mode=True), unit)
        return self.wait(_SETTLING)

    def wait(self, duration: int) -> list[Event]:
        """The events up to `duration` ms from now."""
        bench, first = self.bench, len(self.events)
        end = bench.now + duration
        while True:
            events = bench.run(end if bench.now < end or bench.horizon >= end else bench.now + 1)
            self.events += events
            for event in events:
                if isinstance(event, Observation) and isinstance(event.value, Death):
                    if event.unit == self.unit:
                        raise UnitDiedError(event.value.cause)
                    raise BenchError(f"the bench's own console, at the link's other end, died: {event.value.cause}")
            if bench.horizon >= end:
                return self.events[first:]

    def look(self, sight: CameraInput, thresholds: Thresholds | None = None) -> Inspection:
        """Show the camera's test cards."""
        from rig.sensors.camera.film import Film

        camera = sight.camera()

        def show(card: Card) -> Frame:
            self.act(Illuminate(DARK))
            if card.lit.numbers:
                self.act(Illuminate(*card.lit))
            if self.face.screen_lines:
                self.act(FillScreen(card.screen))
            self.wait(_SETTLING)
            return camera.capture()

        self.captures.films.append(film := Film(panel_of(self.face), sight.gamma))
        return film.record(show, thresholds)


def probes(events: list[Event], unit: int, *kinds: str) -> list[tuple[int, Probe]]:
    """What the unit reported of its hardware, with the times."""
    return [
        (event.time, event.value)
        for event in events
        if isinstance(event, Observation) and isinstance(event.value, Probe)
        if event.unit == unit and event.value.kind in kinds
    ]
