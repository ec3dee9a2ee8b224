from contextlib import closing

import cv2
import numpy as np
import pytest

from rig.core.errors import BenchError, InputError
from rig.sensors.camera.analysis import inspect_panel
from rig.sensors.camera.conditions import Conditions
from rig.sensors.camera.driver import VideoCamera
from rig.sensors.camera.emulation import Optics
from rig.sensors.camera.faults import LedFault
from rig.sensors.camera.interface import Panel

PANEL = Panel(12, 12, 8, 32)


def test_a_unit_is_inspected_from_a_video_file(tmp_path):
    path = tmp_path / "unit.avi"
    optics = Optics(PANEL, 1, [LedFault("dead", 30, 2)], size=(640, 480), conditions=Conditions())
    writer = cv2.VideoWriter(str(path), cv2.VideoWriter.fourcc(*"MJPG"), 50, (640, 480))

    def film(card):
        frame = optics.show(card)
        writer.write(frame.image)
        return frame

    inspect_panel(PANEL, film)
    writer.release()
    with closing(VideoCamera(path, lambda: 7000)) as camera:
        times = []
        found = inspect_panel(PANEL, lambda _: times.append((frame := camera.capture()).time) or frame)
        assert [(defect.kind, defect.lights, defect.die) for defect in found.defects] == [("dead", (30,), "blue")]
        assert times == list(range(7000, 7660, 20))
        with pytest.raises(BenchError, match="no more frames"):
            camera.read()


def test_a_missing_or_unreadable_file(tmp_path):
    with pytest.raises(BenchError, match="no such device or file"):
        VideoCamera(tmp_path / "none.avi")
    (tmp_path / "notes.avi").write_text("not a video")
    with pytest.raises(BenchError, match="cannot be opened"):
        VideoCamera(tmp_path / "notes.avi")


class Webcam:
    """Four old frames are queued. It drops the settings in `deaf` without a word, and lies about those in `fake`."""

    def __init__(self):
        self.now, self.period, self.latency, self.queue = 1000, 20, 0, [0, 20, 40, 60]
        self.backend, self.deaf, self.fake, self.calls, self.released = "V4L2", set(), set(), [], False
        self.settings = {
            cv2.CAP_PROP_FPS: 50,
            cv2.CAP_PROP_AUTO_EXPOSURE: 3,
            cv2.CAP_PROP_AUTO_WB: 1,
            cv2.CAP_PROP_AUTOFOCUS: 1,
            cv2.CAP_PROP_EXPOSURE: 156,
            cv2.CAP_PROP_FRAME_WIDTH: 64,
            cv2.CAP_PROP_FRAME_HEIGHT: 48,
        }

    def isOpened(self):  # noqa: N802
        return True

    def getBackendName(self):  # noqa: N802
        return self.backend

    def set(self, name, value):
        self.calls.append(name)
        if name not in self.deaf | {cv2.CAP_PROP_FPS}:
            self.settings[name] = value
        return True

    def get(self, name):
        return self.settings.get(name, -1)

    def grab(self):
        if not self.queue:
            self.now += self.period
            self.queue.append(self.now - 25 - self.latency)
        self.exposed = self.queue.pop(0)
        return True

    def retrieve(self):
        exposure = 50 if cv2.CAP_PROP_EXPOSURE in self.fake else self.settings[cv2.CAP_PROP_EXPOSURE]
        light = exposure / 500 if exposure > 0 else 2.0 ** (exposure + 3)
        shape = (self.settings[cv2.CAP_PROP_FRAME_HEIGHT], self.settings[cv2.CAP_PROP_FRAME_WIDTH], 3)
        return True, np.full(shape, 255 * light**0.45, np.uint8)

    def release(self):
        self.released = True

    def open(self, exposure=50, **settings):
        return VideoCamera(0, lambda: self.now, exposure=exposure, size=(160, 120), **settings)


@pytest.fixture
def webcam(monkeypatch):
    device = Webcam()
    monkeypatch.setattr(cv2, "VideoCapture", lambda _: device)
    return device


@pytest.mark.parametrize("latency", [0, 90])
def test_stale_frames_are_flushed(webcam, latency):
    webcam.latency = latency
    camera = webcam.open(latency=latency)
    webcam.queue, asked = [0, 20, 40, 60], webcam.now
    frame = camera.capture()
    assert asked <= webcam.exposed <= frame.time


def test_the_exposure_is_fixed_and_the_queue_left_alone(webcam):
    with pytest.raises(InputError, match="needs a fixed exposure"):
        VideoCamera(0)
    webcam.open()
    assert (webcam.settings[cv2.CAP_PROP_AUTO_EXPOSURE], webcam.settings[cv2.CAP_PROP_EXPOSURE]) == (1, 50)
    assert cv2.CAP_PROP_BUFFERSIZE not in webcam.calls


@pytest.mark.parametrize(
    ("setting", "message"),
    [
        (cv2.CAP_PROP_AUTO_EXPOSURE, "automatic exposure on"),
        (cv2.CAP_PROP_AUTO_WB, "automatic white balance on"),
        (cv2.CAP_PROP_AUTOFOCUS, "automatic focus on"),
        (cv2.CAP_PROP_EXPOSURE, "exposure of 156 for 50"),
        (cv2.CAP_PROP_FRAME_WIDTH, "gives 64×120, not 160×120"),
    ],
)
def test_a_setting_that_is_dropped_without_a_word_is_noticed(webcam, setting, message):
    webcam.deaf = {setting}
    with pytest.raises(BenchError, match=message):
        webcam.open()
    assert webcam.released


@pytest.mark.parametrize(("backend", "exposure"), [("V4L2", 50), ("MSMF", -6)])
def test_an_exposure_that_reads_back_but_does_nothing_is_noticed(webcam, backend, exposure):
    webcam.backend, webcam.fake = backend, {cv2.CAP_PROP_EXPOSURE}
    with pytest.raises(BenchError, match="same picture at any exposure"):
        webcam.open(exposure)


def test_each_back_end_on_windows_gets_what_it_needs(webcam):
    webcam.backend = "DSHOW"
    webcam.open(-6)
    assert webcam.calls[webcam.calls.index(cv2.CAP_PROP_FPS) + 1] == cv2.CAP_PROP_FOURCC
    webcam.backend, webcam.settings[cv2.CAP_PROP_AUTO_WB], webcam.deaf = "MSMF", -1, {cv2.CAP_PROP_AUTO_WB}
    webcam.open(-6)
    assert cv2.CAP_PROP_TEMPERATURE in webcam.calls


def test_the_rate_is_what_comes_and_not_what_is_reported(webcam):
    assert webcam.open().interval == 20
    webcam.period = 40
    assert webcam.open().interval == 40
