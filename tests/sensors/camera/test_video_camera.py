from contextlib import closing

import cv2
import pytest

from rig.core.errors import BenchError, InputError
from rig.sensors.camera.analysis import inspect_panel
from rig.sensors.camera.driver import VideoCamera
from rig.sensors.camera.emulation import Optics
from rig.sensors.camera.faults import LedFault
from rig.sensors.camera.interface import Panel

PANEL = Panel(12, 12, 8, 32)


def test_a_unit_is_inspected_from_a_video_file(tmp_path):
    path, optics = tmp_path / "unit.avi", Optics(PANEL, 1, [LedFault("dead", 30, 2)], size=(640, 480))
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
        assert times == list(range(7000, 7600, 20))
        with pytest.raises(BenchError, match="no more frames"):
            camera.read()


def test_a_missing_or_unreadable_file(tmp_path):
    with pytest.raises(BenchError, match="no such device or file"):
        VideoCamera(tmp_path / "none.avi")
    (tmp_path / "notes.avi").write_text("not a video")
    with pytest.raises(BenchError, match="cannot be opened"):
        VideoCamera(tmp_path / "notes.avi")


class Webcam:
    """Its "image" is the time at which the exposure began. Four old ones are queued."""

    def __init__(self):
        self.now, self.queue, self.settings = 1000, [0, 20, 40, 60], {}
        self.latency, self.obeys, self.released = 0, True, False

    def isOpened(self):  # noqa: N802
        return True

    def getBackendName(self):  # noqa: N802
        return "V4L2"

    def set(self, name, value):
        self.settings[name] = value
        return self.obeys

    def get(self, name):
        return 50

    def grab(self):
        if not self.queue:
            self.now += 20
            self.queue.append(self.now - 25 - self.latency)
        self.image = self.queue.pop(0)
        return True

    def retrieve(self):
        return True, self.image

    def release(self):
        self.released = True


@pytest.fixture
def webcam(monkeypatch):
    device = Webcam()
    monkeypatch.setattr(cv2, "VideoCapture", lambda _: device)
    return device


@pytest.mark.parametrize("latency", [0, 90])
def test_stale_frames_are_flushed(webcam, latency):
    webcam.latency = latency
    frame = VideoCamera(0, lambda: webcam.now, exposure=50, latency=latency).capture()
    assert 1000 <= frame.image <= frame.time


def test_the_exposure_is_fixed(webcam):
    with pytest.raises(InputError, match="needs a fixed exposure"):
        VideoCamera(0)
    VideoCamera(0, exposure=50)
    assert (webcam.settings[cv2.CAP_PROP_AUTO_EXPOSURE], webcam.settings[cv2.CAP_PROP_EXPOSURE]) == (1, 50)
    webcam.obeys = False
    with pytest.raises(BenchError, match="refuses"):
        VideoCamera(0, exposure=50)
    assert webcam.released
