"""The sensors at one console, open and on the bench's clock. Nothing here tells a real one from an emulated one."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import TYPE_CHECKING, Protocol

from rig.core.camera import Camera, Frame
from rig.core.instruments import Meter, Supply
from rig.core.microphone import Microphone

if TYPE_CHECKING:
    from rig.sensing.audio import Clip, Sweep


class Film(Protocol):
    """A camera's frames, none left out, from the moment that it is made."""

    def frames(self, until: int) -> Iterable[Frame]:
        """Those that have come since the last call. It does not wait for more."""

    def close(self) -> None: ...


@dataclass(frozen=True)
class Sight:
    """`camera` makes anew a camera for single frames, and `film` a stream. Both last until the bench is reset."""

    camera: Callable[[], Camera]
    film: Callable[[], Film]
    gamma: float = 2.2


@dataclass(frozen=True)
class Hearing:
    """`clip` gives the sound of that name and length, if the bench has it. The microphone is `delay` ms behind."""

    microphone: Microphone
    calibration: Callable[[], Sweep]
    clip: Callable[[str, int], Clip | None]
    delay: int = 0


@dataclass(frozen=True)
class Feed:
    """The supply, which is on, with its limit in amperes, and any meter in series with it."""

    supply: Supply
    limit: float
    meter: Meter | None = None


@dataclass
class Kit:
    sight: Sight | None = None
    hearing: Hearing | None = None
    feed: Feed | None = None
