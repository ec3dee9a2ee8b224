"""The path for real hardware, with stand-ins for the devices and a computer's clock that is not the bench's."""

import threading
from contextlib import ExitStack, closing
from types import SimpleNamespace

import pytest

from rig.bench import open_bench
from rig.bench.file import read_bench
from rig.cli import calibrate
from rig.core.errors import BenchError
from rig.core.findings import UnitFailure
from rig.factory.inspection import Inspector
from rig.files.yaml import read_yaml
from rig.products.oceanbattle.face import FACE
from rig.sensors import real, sensed
from rig.sensors.attach import attach, checks
from rig.sensors.camera.interface import Frame
from rig.sensors.power.emulation import EmulatedSupply

EPOCH = 9_000_000
BENCH = """\
units: [{{driver: serial, port: unused}}]
sensors:
  camera: {{device: 0, exposure: 50}}
  microphone: {{calibration: fixture/calibration.json}}
  supply: {{model: dp832, address: "{address}", volts: 5, limit: 1.5}}
"""


@pytest.fixture
def fixture(tmp_path, monkeypatch):
    """`.open(*faults)` puts a unit in it."""
    with ExitStack() as stack:
        state = SimpleNamespace(world=None, path=tmp_path / "bench.yaml")
        state.supply = stack.enter_context(EmulatedSupply("dp832", lambda: 0.06))
        state.path.write_text(BENCH.format(address=state.supply.address))

        def camera(*_, **__):
            def capture():
                frame = state.world.kits[0].sight.camera().capture()
                return Frame(frame.time + EPOCH, frame.image)

            return SimpleNamespace(interval=1000 / 60, capture=capture, close=lambda: None)

        def microphone(*_, **__):
            inner = state.world.kits[0].hearing.microphone
            return SimpleNamespace(
                rate=inner.rate, samples=lambda a, b: inner.samples(a - EPOCH, b - EPOCH), close=lambda: None
            )

        def open_(*faults, units=None):
            def open_units(_):
                assert state.supply.channel.on, "a unit cannot answer before it has power"
                state.world = open_bench("sensed", "oceanbattle", FACE, 1, faults=faults, inspecting=True)
                return state.world

            section = read_yaml(state.path).fields(["units", "sensors"])["sensors"]
            return attach(units or open_units, section, face=FACE, emulated=False, inspecting=True)

        monkeypatch.setattr("rig.sensors.camera.driver.VideoCamera", camera)
        monkeypatch.setattr("rig.sensors.audio.driver.SoundCardMicrophone", microphone)
        for module in (real, sensed):
            monkeypatch.setattr(module, "milliseconds", lambda: EPOCH + (state.world.now if state.world else 0))
        monkeypatch.setattr(calibrate, "open_bench", lambda *_, **__: open_())
        state.open = open_
        yield state


def test_a_fixture_is_calibrated_and_then_finds_faults(fixture):
    with closing(fixture.open()) as bench, pytest.raises(BenchError, match="rig calibrate"):
        Inspector(bench, FACE, linked=False).run("speaker")
    assert calibrate.run(SimpleNamespace(bench=str(fixture.path), product="oceanbattle", console=1)) == 0
    with closing(fixture.open("late-speaker@0.1", "dead-led:C7/red")) as bench:
        inspector = Inspector(bench, FACE, linked=False)
        found = [defect.text for check in ("speaker", "clock", "lights") for defect in inspector.run(check).defects]
    assert found[0] == "speaker: 50 ms late (limit 20 ms)"
    assert [text.partition(" (")[0] for text in found[1:]] == ["C7: the red die is dead"]
    assert not fixture.supply.channel.on


@pytest.mark.parametrize(("amps", "outcome"), [(0.06, BenchError), (10, UnitFailure)])
def test_a_unit_that_does_not_answer_is_at_fault_only_if_it_shorts_the_supply(fixture, amps, outcome):
    def silent(_):
        raise BenchError("no reply")

    fixture.supply.load = lambda: amps
    with pytest.raises(outcome):
        fixture.open(units=silent)
    assert not fixture.supply.channel.on


def test_a_film_gives_frames_in_order_and_then_the_cameras_trouble():
    times, asked, unplug = iter([0, 17, 33]), threading.Event(), threading.Event()

    def read():
        if (time := next(times, None)) is not None:
            return Frame(time, None)
        asked.set()
        unplug.wait()
        raise BenchError("stopped giving frames")

    film = real._CapturedFrames(SimpleNamespace(capture=read, read=read))
    asked.wait()
    assert [[frame.time for frame in film.frames(until)] for until in (20, 40)] == [[0, 17], [33]]
    unplug.set()
    film.close()
    with pytest.raises(BenchError, match="stopped giving"):
        list(film.frames(60))


def test_the_doctor_tries_every_sensor():
    found = list(checks(read_bench("sensed").sensors, FACE, emulated=True))
    assert [check.ok for check in found] == [True] * 6


def test_the_doctor_names_each_sensor_that_is_wrong(tmp_path):
    with EmulatedSupply("e36312a", lambda: 0) as other:
        path = tmp_path / "bench.yaml"
        path.write_text(
            "camera: {device: no-camera, exposure: 5}\n"
            f'supply: {{model: dp832, address: "{other.address}", volts: 5, limit: 1}}'
        )
        camera, supply = checks(read_yaml(path), FACE, emulated=False)
    assert (camera.ok, supply.ok) == (False, False)
    assert "no such device" in camera.found
    assert "correct the address or the model" in supply.found
