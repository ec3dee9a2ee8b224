"""Real sensors, moved from the computer's clock to the bench's."""

from __future__ import annotations

import threading
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, ExitStack, closing
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING

from rig.core.errors import BenchError, require_extra
from rig.files.wav import clip_length
from rig.sensors.audio.interface import Microphone
from rig.sensors.camera.interface import Camera, Frame
from rig.sensors.plugged import plugged_camera, plugged_meter, plugged_microphone, plugged_supply
from rig.sensors.power.interface import Meter, Supply
from rig.sensors.sensed import milliseconds
from rig.sensors.sensor_set import CameraInput, MicrophoneInput, PowerFeed
from rig.sensors.spec import CameraSpec, InstrumentSpec, MicrophoneSpec, Spec

if TYPE_CHECKING:
    from rig.sensors.audio.analysis import Clip, Sweep
    from rig.sensors.audio.analysis.signals import Samples

Origin = Callable[[], int]  # the computer's time at the bench's time 0

_FRAMES_KEPT = 120
_SAME_LENGTH = 20  # ms
_MICROPHONE_DELAY = 250  # ms that the driver needs after a stretch, to place it in time


def real_supply(spec: InstrumentSpec) -> AbstractContextManager[Supply]:
    """Whatever drives it, its output is off at the start of the block, and goes off on every way out."""
    if spec.plugin:
        return plugged_supply(spec.plugin, milliseconds)
    from rig.sensors.power.drivers import open_supply

    assert spec.address
    return open_supply(spec.model, spec.address, spec.channel, spec.timeout, spec.visa)


def real_meter(spec: InstrumentSpec) -> AbstractContextManager[Meter]:
    if spec.plugin:
        return plugged_meter(spec.plugin, milliseconds)
    from rig.sensors.power.drivers import open_meter

    assert spec.address
    return open_meter(spec.model, spec.address, spec.timeout, spec.visa)


def open_feed(spec: Spec, stack: ExitStack) -> PowerFeed:
    """Switch the supply on. It goes off when the stack is closed."""
    wanted, meter = spec.supply, None
    assert wanted
    supply = stack.enter_context(real_supply(wanted))
    if spec.meter and not spec.meter.emulated:
        meter = stack.enter_context(real_meter(spec.meter))
        meter.amps(wanted.limit)  # A change of range breaks the circuit, so it must come before the power.
    supply.on(wanted.volts, wanted.limit)
    return PowerFeed(supply, wanted.limit, meter, wanted.lag)


def real_sight(spec: CameraSpec, origin: Origin, stack: ExitStack) -> CameraInput:
    from rig.sensors.camera.driver import VideoCamera

    if spec.plugin:
        device = stack.enter_context(plugged_camera(spec.plugin, milliseconds))
    else:
        assert spec.device is not None
        device = stack.enter_context(closing(VideoCamera(spec.device, milliseconds, **spec.settings)))
    camera = _Camera(device, origin)
    return CameraInput(lambda: camera, lambda: _CapturedFrames(camera), spec.gamma)


class _Camera:
    def __init__(self, device: Camera, origin: Origin) -> None:
        self._device, self._origin, self.interval = device, origin, device.interval

    def capture(self) -> Frame:
        return self._dated(self._device.capture())

    def read(self) -> Frame:
        return self._dated(self._device.read())

    def close(self) -> None:
        """The device outlasts a session."""

    def _dated(self, frame: Frame) -> Frame:
        return Frame(frame.time - self._origin(), frame.image)


class _CapturedFrames:
    """A thread takes the frames, so that each is dated when it comes. A reader that falls behind finds a gap."""

    def __init__(self, camera: Camera) -> None:
        self._camera = camera
        self._taken: deque[Frame] = deque(maxlen=_FRAMES_KEPT)
        self._trouble: Exception | None = None
        self._closed = False
        self._thread = threading.Thread(target=self._take, name="camera", daemon=True)
        self._thread.start()

    def frames(self, until: int) -> Iterator[Frame]:
        if self._trouble:
            raise BenchError(str(self._trouble)) from self._trouble
        while self._taken and self._taken[0].time <= until:
            yield self._taken.popleft()

    def close(self) -> None:
        self._closed = True
        self._thread.join(timeout=15)  # OpenCV gives up on a silent device after 10 s

    def _take(self) -> None:
        try:
            self._taken.append(self._camera.capture())
            while not self._closed:
                self._taken.append(self._camera.read())
        except Exception as error:
            self._trouble = error


def real_hearing(spec: MicrophoneSpec, origin: Origin, stack: ExitStack) -> MicrophoneInput:
    require_extra("rig.sensors.audio.analysis", "audio")
    from rig.sensors.audio.driver import SoundCardMicrophone

    @cache
    def clip(name: str, length: int) -> Clip | None:
        from rig.sensors.audio.clip_files import read_clip

        paths = [path for path in spec.clips.iterdir() if path.stem == name] if spec.clips else []
        return next((read_clip(path) for path in paths if abs(clip_length(path) - length) <= _SAME_LENGTH), None)

    assert spec.calibration
    path = spec.calibration
    if spec.plugin:
        device = stack.enter_context(plugged_microphone(spec.plugin, milliseconds))
    else:
        device = stack.enter_context(closing(SoundCardMicrophone(milliseconds, **spec.settings)))
    device.samples(milliseconds() + 500, milliseconds() + 501)  # so that there is some of the room to look back on
    return MicrophoneInput(_Microphone(device, origin), cache(lambda: _read_calibration(path)), clip, _MICROPHONE_DELAY)


def _read_calibration(path: Path) -> Sweep:
    from rig.sensors.audio.analysis import Sweep

    if not path.exists():
        raise BenchError(f"{path} is missing; put a good unit in the fixture, and run: rig calibrate --bench FILE")
    return Sweep.read(path)


class _Microphone:
    def __init__(self, device: Microphone, origin: Origin) -> None:
        self._device, self._origin, self.rate = device, origin, device.rate

    def samples(self, start: int, end: int) -> Samples:
        return self._device.samples(start + self._origin(), end + self._origin())

    def close(self) -> None:
        """The device outlasts a session."""
