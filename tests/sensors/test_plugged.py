"""A maker's own supply, meter, camera and microphone: found by entry point, and then broken in turn."""

import sys
import threading
from contextlib import ExitStack, closing, contextmanager
from functools import partial
from types import SimpleNamespace

import numpy as np
import pytest

from rig.bench import open_bench
from rig.core.errors import BenchError, InputError
from rig.drivers.plugins import DeviceDriver
from rig.factory.inspection import Inspector
from rig.files.yaml import parse_yaml
from rig.products.oceanbattle.face import FACE
from rig.sensors import real, sensed
from rig.sensors.attach import attach, checks, validate
from rig.sensors.power.interface import Identity, Output
from tests.support.plugins import install_entry_points

SENSORS = """\
supply: {driver: acme, part: supply, volts: 5, limit: 1.5, timeout: 60 s}
meter: {driver: acme, part: meter, timeout: 60 s}
camera: {driver: acme, part: camera, timeout: 60 s}
microphone: {driver: acme, part: microphone, calibration: calibration.json, timeout: 60 s}
"""
GROUPS = ("rig.supplies", "rig.meters", "rig.cameras", "rig.microphones")
READS = {  # each part's check, and the method that the check leans on
    "supply": ("supply current", "read"),
    "meter": ("supply current", "amps"),
    "camera": ("lights", "capture"),
    "microphone": ("speaker", "samples"),
}


class Line:
    """The maker's devices stand before an emulated unit. `broken` replaces a method of one of them."""

    def __init__(self, folder):
        self.folder, self.world, self.powered, self.broken, self.closed = folder, None, True, {}, []

    def device(self, part):
        def kit():
            return self.world.kits[0]

        identity = Identity("Acme", part, "1", "1")
        members = {
            "supply": {
                "identity": identity,
                "on": lambda volts, limit: setattr(self, "powered", True),
                "off": lambda: setattr(self, "powered", False),
                "read": lambda: kit().feed.supply.read(),
            },
            "meter": {"identity": identity, "amps": lambda *how: kit().feed.meter.amps(*how) if self.world else 0.0},
            "camera": {"interval": 1000 / 60, "capture": lambda: kit().sight.camera().capture()},
            "microphone": {"rate": 32_000, "samples": lambda *span: kit().hearing.microphone.samples(*span)},
        }[part]

        def call(name, *arguments):
            return self.broken.get((part, name), members[name])(*arguments)

        return SimpleNamespace(**{name: partial(call, name) if callable(it) else it for name, it in members.items()})

    def section(self, text=SENSORS):
        return parse_yaml(text, str(self.folder / "bench.yaml"))

    def open(self, *faults, text=SENSORS):
        def open_units(_):
            assert self.powered
            self.world = open_bench("sensed", "oceanbattle", FACE, 1, faults=faults, inspecting=True)
            (self.folder / "calibration.json").write_text(self.world.kits[0].hearing.calibration().to_json())
            return self.world

        return closing(attach(open_units, self.section(text), face=FACE, emulated=False, inspecting=True))


@pytest.fixture
def line(tmp_path, monkeypatch):
    line = Line(tmp_path)

    class Acme(DeviceDriver):
        settings = ("part",)

        def __init__(self, entry, fields):
            self.part = fields["part"].choice(READS)

        @contextmanager
        def open(self, clock):
            line.broken.get((self.part, "open"), lambda: None)()
            yield line.device(self.part)
            line.closed.append(self.part)

    monkeypatch.setitem(sys.modules, "acme", SimpleNamespace(Acme=Acme, function=print))
    names = {"acme": "acme:Acme", "absent": "no_such_module:Acme", "function": "acme:function"}
    install_entry_points(tmp_path, monkeypatch, dict.fromkeys(GROUPS, names))
    for module in (real, sensed):
        monkeypatch.setattr(module, "milliseconds", lambda: line.world.now if line.world else 0)
    return line


def test_plugged_in_devices_find_a_units_faults(line):
    with line.open("high-current", "dead-led:C7", "quiet-speaker") as bench:
        inspector = Inspector(bench, FACE, linked=False)
        found = [
            defect.kind for check in ("supply current", "lights", "speaker") for defect in inspector.run(check).defects
        ]
        assert [identity.maker for identity in inspector.instruments.values()] == ["Acme", "Acme"]
    assert found == ["high", "dead", "quiet"]
    assert (line.powered, sorted(line.closed)) == (False, sorted(READS))


def unplugged(*_):
    raise OSError("no such device")


@pytest.mark.parametrize("part", READS)
@pytest.mark.parametrize(
    "method", [unplugged, lambda *_: sys.exit(1), lambda *_: None, lambda *_: float("nan")], ids=range(4)
)
def test_a_device_that_fails_blames_no_unit(line, part, method):
    with line.open() as bench:
        line.broken[part, READS[part][1]] = method
        with pytest.raises(BenchError, match=f"the {part} acme"):
            Inspector(bench, FACE, linked=False).run(READS[part][0])
    assert not line.powered


@pytest.mark.parametrize(
    ("part", "reply"),
    [
        ("supply", Output(5, 9.9e37, False)),
        ("supply", Output(0, 0, False)),
        ("meter", "0.06"),
        ("camera", (0, np.zeros((720, 1280), np.uint8))),
        ("microphone", np.zeros(100)),
    ],
)
def test_a_wrong_reply_is_no_reading(line, part, reply):
    with line.open() as bench:
        line.broken[part, READS[part][1]] = lambda *_: reply
        with pytest.raises(BenchError, match=f"the {part} acme"):
            Inspector(bench, FACE, linked=False).run(READS[part][0])


@pytest.fixture
def hang(monkeypatch):
    """A method that does not return until `release` is set. Only the call that meets it is given a short timeout."""
    from concurrent.futures import Future

    release, hung, wait = threading.Event(), threading.Event(), Future.exception

    def exception(future, timeout):
        while not future.done() and not hung.is_set():
            hung.wait(0.001)
        if hung.is_set():
            hung.clear()
            timeout = 0
        return wait(future, timeout)

    def method(*_):
        hung.set()
        release.wait()

    monkeypatch.setattr(Future, "exception", exception)
    yield SimpleNamespace(method=method, release=release)
    release.set()


@pytest.mark.parametrize("part", READS)
def test_a_device_that_falls_silent_does_not_hold_up_the_power(line, part, hang):
    with line.open() as bench:
        line.broken[part, READS[part][1]] = hang.method
        with pytest.raises(BenchError, match=rf"the {part} acme did not .* within"):
            Inspector(bench, FACE, linked=False).run(READS[part][0])
    assert not line.powered


def test_a_supply_that_switches_on_too_late_is_switched_off_again(line, hang):
    switched, done = [], threading.Event()

    def off():
        switched.append("off")
        if "on" in switched:
            done.set()

    line.broken = {("supply", "on"): lambda *_: (hang.method(), switched.append("on")), ("supply", "off"): off}
    with pytest.raises(BenchError, match="did not switch on within"), line.open():
        pass
    hang.release.set()
    assert done.wait(60)
    assert switched == ["off", "off", "on", "off"]


def test_a_supply_that_will_not_switch_off_says_so(line):
    with ExitStack() as stack:
        stack.enter_context(line.open())
        line.broken["supply", "off"] = unplugged
        with pytest.raises(BenchError, match="THE OUTPUT MAY STILL BE ON"):
            stack.close()


@pytest.mark.parametrize("part", ["meter", "camera", "microphone"])
def test_a_device_that_does_not_open_leaves_the_power_off(line, part):
    line.broken[part, "open"] = unplugged
    with pytest.raises(BenchError, match=f"the {part} acme did not open: OSError"), line.open():
        pass
    assert not line.powered


def test_the_doctor_tries_plugged_in_instruments(line):
    line.broken["meter", "amps"] = unplugged
    supply, meter = checks(line.section(SENSORS[: SENSORS.index("camera")]), FACE, emulated=False)
    assert (supply.ok, meter.ok, line.powered) == (True, False, False)


@pytest.mark.parametrize(
    ("typed", "error", "cause"),
    [
        ("driver: acne, part: camera", InputError, 'bench.yaml:1: unknown value "acne"; did you mean "acme"'),
        ("driver: acme, prat: camera", InputError, 'did you mean "part"'),
        ("driver: acme", InputError, 'bench.yaml:1: "part" is missing'),
        ("driver: acme, part: camera, timeout: 0 s", InputError, "from 1 ms"),
        ("driver: absent", BenchError, "cannot be loaded .*no_such_module"),
        ("driver: function", BenchError, "not a subclass"),
    ],
)
def test_a_mistake_is_explained(line, typed, error, cause):
    with pytest.raises(error, match=cause):
        validate(line.section(f"camera: {{{typed}}}"), face=FACE, emulated=False)
