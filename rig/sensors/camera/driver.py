"""A camera through OpenCV: a device, or a video file that stands in for one."""

import time
from collections.abc import Callable
from itertools import pairwise
from pathlib import Path
from statistics import median

from rig.core.errors import BenchError, InputError, require_extra
from rig.sensors.camera.controls import check_effect, configure
from rig.sensors.camera.interface import Array, Frame

_BUFFERED_FRAMES = 4  # OpenCV's queue on Video4Linux. A queue of 1 would halve the frame rate.
_FRAMES_TIMED = 6


def _milliseconds() -> int:
    return time.perf_counter_ns() // 1_000_000


class VideoCamera:
    """`source` is a device's number or path, or a video file. `clock` gives the bench's time in ms.

    A device needs an `exposure`, in its driver's units. `latency` is the ms from an exposure to its frame's arrival.
    A file is read frame by frame, and timed by its own rate from when it was opened.
    """

    def __init__(
        self,
        source: int | str | Path,
        clock: Callable[[], int] = _milliseconds,
        *,
        exposure: float | None = None,
        size: tuple[int, int] = (1280, 720),
        rate: float = 60,
        latency: int = 0,
    ) -> None:
        cv2 = require_extra("cv2", "camera")
        self._name, self._clock, self._latency = f"camera {source}", clock, latency
        # OpenCV would take any other text for a URL or a pipeline.
        if not isinstance(source, int) and not Path(source).exists():
            raise BenchError(f"{self._name}: there is no such device or file")
        self._live = isinstance(source, int) or not Path(source).is_file()
        if self._live and exposure is None:
            raise InputError(f"{self._name} needs a fixed exposure, or it would even out the faults that it is to find")
        self._video = cv2.VideoCapture(source if isinstance(source, int) else str(Path(source).resolve()))
        try:
            if not self._video.isOpened():
                raise BenchError(f"{self._name} cannot be opened: it is unplugged, in use, or not a video")
            if self._live and exposure is not None:
                configure(self._video, self._name, exposure, size, rate)
            reported = self._video.get(cv2.CAP_PROP_FPS)
            self.interval: float = 1000 / (reported if reported > 0 else rate)
            self._opened, self._frames = clock(), 0
            if self._live and exposure is not None:
                check_effect(self._video, self._name, exposure, size, self._fresh_images)
                self._time_frames()
        except BaseException:
            self.close()
            raise

    def capture(self) -> Frame:
        if self._live:
            # All that is queued, and the frame being exposed, may show what came before.
            fresh = self._clock() + self._latency + self.interval
            for _ in range(_BUFFERED_FRAMES + 1):
                self._grab()
            for _ in range(int(self._latency / self.interval) + 2):
                if self._clock() < fresh:
                    self._grab()
        return self.read()

    def read(self) -> Frame:
        self._grab()
        taken = self._clock() - self._latency if self._live else self._opened + round(self._frames * self.interval)
        self._frames += 1
        decoded, image = self._video.retrieve()
        if not decoded:
            raise BenchError(f"{self._name} gave a frame that cannot be decoded")
        return Frame(taken, image)

    def close(self) -> None:
        self._video.release()

    def _grab(self) -> None:
        if not self._video.grab():
            raise BenchError(f"{self._name} " + ("stopped giving frames" if self._live else "has no more frames"))

    def _fresh_images(self, count: int) -> list[Array]:
        self.capture()  # a setting takes some frames to show
        return [self.read().image for _ in range(count)]

    def _time_frames(self) -> None:
        """A device reports the rate that it was asked for, though a long exposure or a slow bus may halve it."""
        times = [self.read().time for _ in range(_FRAMES_TIMED)]
        if (measured := median(later - sooner for sooner, later in pairwise(times))) > 1.5 * self.interval:
            self.interval = measured
