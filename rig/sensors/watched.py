"""A bench whose lights and sounds reach the oracle from its sensors, in place of the firmware's word."""

import warnings
from collections.abc import Mapping
from typing import Protocol

from rig.core.backlog import Backlog
from rig.core.errors import BenchError
from rig.core.events import DARK, Event, Lit, Observation, Power, Stimulus
from rig.core.face import Face
from rig.core.layer import Layer
from rig.core.transport import UnitDiedError
from rig.sensors.sensed import SensedBench
from rig.sensors.sensor_set import CameraInput
from rig.sensors.test_mode import Tester

_SLICE = 50  # ms that may pass before the sensors are read
_HUSH = 600  # ms with the units off, in which to hear the empty room


class Sense(Protocol):
    @property
    def horizon(self) -> int:
        """`interpret` has given every observation up to this time."""

    def reset(self) -> None: ...

    def interpret(self, events: list[Event], until: int) -> list[Event]:
        """The events up to `until`, less those that it replaces, and with those that it has become sure of."""

    def close(self) -> None: ...


class WatchedBench(Layer):
    """The horizon stops just before each observation, and then on it. So a test can look at any moment, if late."""

    def __init__(self, inner: SensedBench, face: Face, clips: Mapping[str, int]) -> None:
        super().__init__(inner)
        self._senses: list[Sense] = []
        for unit, kit in enumerate(inner.kits):
            if kit.sight:
                self._senses.append(_aim(Tester(inner, face, unit), kit.sight))
            if kit.hearing:
                from rig.sensors.audio.sound_reader import SoundReader

                inner.reset(0)
                inner.reach(_HUSH)
                self._senses.append(SoundReader(unit, kit.hearing, clips, _HUSH))
        self.reset(0)

    @property
    def horizon(self) -> int:
        return self._horizon

    def reset(self, seed: int) -> None:
        for sense in self._senses:
            sense.reset()
        self.inner.reset(seed)
        self._backlog, self._horizon = Backlog(), -1
        self._power: list[Stimulus] = []

    def run(self, until: int) -> list[Event]:
        if self._backlog.first_observed > self._known():
            events = self.inner.run(min(until, self.now + _SLICE))
            self._power += [each for each in events if type(each) is Stimulus and type(each.action) is Power]
            for sense in self._senses:
                events = sense.interpret(events, self.inner.horizon)
            self._backlog.add(event for event in events if not self._goes_with_power(event))
        self._horizon = self._backlog.next_stop(self._horizon, self._known())
        return self._backlog.release(self._horizon) if self._horizon >= 0 else []

    def close(self) -> None:
        try:
            for sense in self._senses:
                sense.close()
        finally:
            self.inner.close()

    def _known(self) -> int:
        return min(self.inner.horizon, *(sense.horizon for sense in self._senses))

    def _goes_with_power(self, event: Event) -> bool:
        """On the timeline, switching a unit already means that it goes dark and silent."""
        if type(event) is not Observation or event.source != "sensed":
            return False
        if event.value is not None and not (isinstance(event.value, Lit) and event.value.light == DARK):
            return False
        return any(
            power.unit == event.unit and abs(event.time - power.time) <= event.uncertainty + power.uncertainty
            for power in self._power
        )


def _aim(tester: Tester, sight: CameraInput) -> Sense:
    """Find the grid by the test cards."""
    from rig.sensors.camera.light_reader import LightReader

    console = f"console {tester.unit + 1}"
    try:
        tester.boot()
        seen = tester.look(sight)
    except UnitDiedError as death:
        raise BenchError(f"the camera cannot be aimed, as {console} died in test mode: {death}") from None
    if seen.reader is None:
        raise BenchError(f"the camera cannot be aimed, as {console} stays dark; test the unit with: rig accept")
    for defect in seen.defects:  # A game fails only if it uses the light.
        warnings.warn(f"{console} showed a fault while its camera was aimed: {defect}", RuntimeWarning, stacklevel=1)
    return LightReader(tester.unit, sight, seen.reader)
