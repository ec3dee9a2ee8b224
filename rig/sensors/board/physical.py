"""An emulated unit below its firmware. It turns what the firmware ordered into light, sound and current."""

from __future__ import annotations

from collections import deque
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cached_property
from random import Random
from typing import TYPE_CHECKING, Any

from rig.core.errors import require_extra
from rig.core.events import DARK, Event, InstallClip, Lit, Observation, Power, Probe, Sound
from rig.core.face import Face
from rig.core.panel import PanelState
from rig.sensors.audio.conditions import Acoustics
from rig.sensors.board.faults import Fault, severity_of
from rig.sensors.camera.conditions import Conditions
from rig.sensors.camera.faults import CameraFault, LedFault, OpticalFault, ScreenFault
from rig.sensors.camera.interface import ScreenPattern
from rig.sensors.camera.panel import panel_of
from rig.sensors.power.load import Load

if TYPE_CHECKING:
    from rig.sensors.audio.emulation import EmulatedMicrophone
    from rig.sensors.camera.emulation import Optics
    from rig.sensors.power.emulation.readback import Readback

SWEEP_LENGTH = 1000
_UNKNOWN_LENGTH = 3000  # of speech, and of any clip that the profile does not list
_SHORT_AMPS = 10
_CRYSTAL_SPREAD, _WORST_CRYSTAL = 20e-6, 0.02
_RESONATOR_SPREAD = 1800e-6  # on a line, good units come near to what the plan accepts


class PhysicalSide:
    """`seed` draws the unit's spread and its place before the camera. Only a sensor may look at what this makes."""

    def __init__(
        self,
        unit: int,
        face: Face,
        seed: int,
        faults: Sequence[Fault],
        clips: Mapping[str, int],
        retest: int = 0,
        *,
        on_a_line: bool = False,
    ) -> None:
        self._unit, self._face, self._faults, self._retest = unit, face, faults, retest
        self._seed = Random(f"unit {seed} {unit}").getrandbits(63)
        self._on_a_line = on_a_line
        self.fixture = self._seed if on_a_line else 0
        self.acoustics = Acoustics.on_a_line(self._seed) if on_a_line else Acoustics()
        self._readback: Readback | None = None
        self._own_clips = {"sweep": SWEEP_LENGTH, **clips}
        self._load = Load(self._seed, severity_of(faults, "high-current"))
        self._optics: Optics | None = None
        self._microphone: EmulatedMicrophone | None = None
        self._unshown: deque[tuple[int, Lit | ScreenPattern]] = deque()
        self.reset()

    def reset(self) -> None:
        self._clips = dict(self._own_clips)
        self._state = PanelState(self._unit, self._face.lights)
        self._unshown.clear()
        if self._readback:
            self._readback.reset()
        if self._microphone:
            self._microphone.playbacks.clear()
        self._switch_off(0)

    def follow(self, events: Sequence[Event], now: int) -> None:
        self._state.follow(events)
        if self._readback:
            self._readback.follow(events, now)
        for event in events:
            if event.unit != self._unit:
                continue
            if isinstance(event, Observation):
                self._obey(event)
            elif isinstance(event.action, Power):
                self._switch_off(event.time)
            elif isinstance(event.action, InstallClip):
                self._clips[event.action.clip] = event.action.length

    def amps(self, state: PanelState | None = None) -> float:
        if severity_of(self._faults, "short-circuit"):
            return _SHORT_AMPS
        state = state or self._state
        return self._load.amps(state.lights, state.sound)

    def trailing_amps(self) -> Callable[[], float]:
        """From now on, the current as a supply would show it."""
        from rig.sensors.power.emulation.readback import Readback

        self._readback = Readback(self._seed, lambda: PanelState(self._unit, self._face.lights), self.amps)
        return self._readback.amps

    @cached_property
    def optics(self) -> Optics:
        from rig.sensors.camera.emulation import Optics

        conditions = Conditions.draw(self._seed).mended()
        self._optics = Optics(
            panel_of(self._face), self._seed, _optical(self._faults), conditions=conditions, take=self._retest
        )
        return self._optics

    @cached_property
    def microphone(self) -> EmulatedMicrophone:
        require_extra("numpy", "audio")
        from rig.sensors.audio.emulation import EmulatedMicrophone

        heard = {fault.name: fault.severity for fault in self._faults if fault.kind.part in ("speaker", "microphone")}
        error = _WORST_CRYSTAL * (severity_of(self._faults, "fast-crystal") - severity_of(self._faults, "slow-crystal"))
        random = Random(f"crystal {self._seed}")
        error = error or random.triangular(-1, 1) * (_RESONATOR_SPREAD if self._on_a_line else _CRYSTAL_SPREAD)
        self._microphone = EmulatedMicrophone(self._seed, heard, self.fixture, 1 + error, self._retest, self.acoustics)
        return self._microphone

    def show_until(self, time: int) -> None:
        """Bring the optics up to the time of a frame. They may lag the firmware, and never lead it."""
        while self._unshown and self._unshown[0][0] <= time:
            since, change = self._unshown.popleft()
            if isinstance(change, Lit):
                self.optics.set_lights(since, change)
            else:
                self.optics.set_screen(change)

    def _obey(self, event: Observation) -> None:
        time, value = event.time, event.value
        if self._optics and isinstance(value, Lit):
            self._unshown.append((time, value))
        elif self._optics and isinstance(value, Probe) and value.kind == "pattern":
            self._unshown.append((time, ScreenPattern(int(value.detail))))
        elif self._microphone and isinstance(value, Sound):
            length = self._clips.get(value.clip, _UNKNOWN_LENGTH)
            self._microphone.play(time, value.clip, length, value.volume, value.text)
        elif self._microphone and event.channel == "sound":
            self._microphone.stop(time)

    def _switch_off(self, time: int) -> None:
        if self._optics:
            self._unshown += [(time, Lit(DARK, bytes(range(self._face.lights)))), (time, ScreenPattern.DARK)]
        if self._microphone:
            self._microphone.stop(time)


def _optical(faults: Iterable[Fault]) -> Iterable[OpticalFault]:
    for fault in faults:
        kind: Any = fault.name.removesuffix("-led").removesuffix("-camera").replace("-", " ")
        if fault.kind.part == "lights":
            yield LedFault("short" if kind == "shorted" else kind, fault.key, fault.die, fault.severity, fault.other)
        elif fault.kind.part == "screen":
            yield ScreenFault(fault.lines, fault.characters, fault.severity)
        elif fault.kind.part == "camera":
            yield CameraFault(kind, fault.severity, fault.count)
