"""The sensors at one console, open and on the bench's clock. Nothing here tells a real one from an emulated one."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from random import Random
from typing import TYPE_CHECKING, Protocol

from rig.core.errors import BenchError
from rig.sensors.audio.interface import Microphone
from rig.sensors.camera.interface import Camera, Frame
from rig.sensors.power.interface import Meter, Supply

if TYPE_CHECKING:
    from rig.sensors.audio.analysis import Clip, Sweep

_LOUD_ROOM = 12  # dB above the calibrated room


class FrameSource(Protocol):
    """A camera's frames, none left out, from the moment that it is made."""

    def frames(self, until: int) -> Iterable[Frame]:
        """Those that have come since the last call. It does not wait for more."""

    def close(self) -> None: ...


@dataclass(frozen=True)
class CameraInput:
    """`camera` makes anew a camera for single frames, and `film` a stream. Both last until the bench is reset."""

    camera: Callable[[], Camera]
    film: Callable[[], FrameSource]
    gamma: float = 2.2


@dataclass(frozen=True)
class MicrophoneInput:
    """`clip` gives the sound of that name and length, if the bench has it. The microphone is `delay` ms behind."""

    microphone: Microphone
    calibration: Callable[[], Sweep]
    clip: Callable[[str, int], Clip | None]
    delay: int = 0
    random: Random = field(default_factory=Random)  # for a test's signature; no two fixtures may share its seed

    def room(self, until: int) -> float:
        """The level of the room, in dB, just before a time until which the unit was silent."""
        from rig.sensors.audio.analysis.hearing import room_level

        calibration = self.calibration()
        level = room_level(self.microphone.samples(until - 300, until), self.microphone.rate, calibration)
        if (excess := level - calibration.noise_db) > _LOUD_ROOM:
            raise BenchError(f"the microphone hears {excess:.0f} dB more than at calibration; quieten the room")
        return level


@dataclass(frozen=True)
class PowerFeed:
    """The supply, which is on, with its limit in amperes, and any meter in series with it.

    `lag` is the most ms by which the supply's reading trails its load.
    """

    supply: Supply
    limit: float
    meter: Meter | None = None
    lag: int = 500


@dataclass
class SensorSet:
    sight: CameraInput | None = None
    hearing: MicrophoneInput | None = None
    feed: PowerFeed | None = None
