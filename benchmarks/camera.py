"""CPU time of the camera's analysis and emulation: `python -m benchmarks.camera`."""

import sys
import time
from collections.abc import Callable

import cv2

from rig.core.events import Light, Lit
from rig.sensors.camera.analysis import Watcher, inspect_panel
from rig.sensors.camera.conditions import Conditions
from rig.sensors.camera.emulation import Optics
from rig.sensors.camera.film import Film
from rig.sensors.camera.interface import Frame, Panel

PANEL = Panel(12, 12, 8, 32)
INTERVAL = 1000 / 60
STEADY = Conditions(barrel=0.08, overlap=0.2, bleed=0.08, bloom=0.05, sharpening=0.5)
LEAST_RATE = 100  # frames a second, at 720p


def milliseconds(job: Callable[[int], object], repeats: int) -> float:
    start = time.process_time()
    for turn in range(repeats):
        job(turn)
    return (time.process_time() - start) * 1000 / repeats


def main() -> int:
    cv2.setNumThreads(1)
    optics, film = Optics(PANEL, size=(1280, 720), conditions=STEADY), Film(PANEL, 2.2)
    reader = film.record(optics.show, None).reader
    assert reader
    optics.set_lights(0, Lit(Light(0, 0, 60), bytes(range(144))))
    optics.set_lights(0, Lit(Light(255, 0, 0, "blink", 250), bytes(range(17))))
    images = [optics.render(round(turn * INTERVAL)).image for turn in range(15)]
    watcher = Watcher(reader, INTERVAL)
    watching = milliseconds(lambda turn: watcher.see(Frame(round(turn * INTERVAL), images[turn % 15])), 600)
    jpeg = cv2.imencode(".jpg", images[0])[1]
    decoding = milliseconds(lambda _: cv2.imdecode(jpeg, cv2.IMREAD_COLOR), 50)
    print(f"watching 720p, 17 keys blinking: {1000 / watching:.0f} frames a second (target {LEAST_RATE})")
    inspecting = milliseconds(lambda _: film.replay(None), 5) / len(film.shots)
    print(f"inspecting 720p: {1000 / inspecting:.0f} frames a second (target {LEAST_RATE})")
    print(f"OpenCV decoding the same frame from JPEG: {decoding:.2f} ms, {decoding / watching:.1f} times as long")
    print(
        f"rendering 320×240: {milliseconds(Optics(PANEL, conditions=STEADY).render, 300):.2f} ms a frame (target 1 ms)"
    )
    unit = milliseconds(lambda seed: inspect_panel(PANEL, Optics(PANEL, seed, conditions=STEADY).show), 20)
    print(f"rendering and inspecting a unit in a steady view: {unit:.0f} ms")
    return int(max(watching, inspecting) > 1000 / LEAST_RATE)


if __name__ == "__main__":
    sys.exit(main())
