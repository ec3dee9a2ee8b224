"""Both protocols' real drivers, against their emulations on loopback."""

import json
import re
import threading
from contextlib import closing
from pathlib import Path

import pytest

from rig.bench import open_bench
from rig.bench.actuator.fixture import has_lid, wait_for_lid
from rig.bench.actuator.lid import LidOpenError
from rig.bench.actuator.mechanism import Mechanism
from rig.bench.actuator.serial_emulation import EmulatedSerialActuator
from rig.bench.file import read_bench
from rig.cli import main
from rig.core.errors import BenchError, InputError
from rig.core.events import Power, Press, Stimulus, Turn
from rig.core.findings import UnitFailure
from rig.drivers.plugins import DeviceDriver
from rig.factory.inspection import Inspector
from rig.harness.stand import Stand
from rig.sensors.power.emulation import EmulatedSupply
from tests.support.plugins import install_entry_points
from tests.support.units import eventually

ROOT = Path(__file__).parents[3]
SCPI = "driver: scpi, model: 34980A, address: emulated, keys: [1001-1144, 2001]"
DIAL = "dial: {clockwise: 2002, anticlockwise: 2003}"
INPUTS = "feedback: 'DIG:BIT? 0,(@3001)', lid: 'DIG:BIT? 1,(@3001)'"
ACTUATORS = {
    "serial": "driver: serial, port: emulated, lid: yes",
    "scpi": f"{SCPI}, {DIAL}, {INPUTS}",
    "scpi with no inputs": f"{SCPI}, {DIAL}",
}
TROUBLES = {
    "jammed-actuator": "is jammed at key A3",
    "silent-actuator": "did not answer",
    "slow-actuator": "did not answer",
    "garbled-actuator": "answered",
    "unplugged-actuator": "is gone|cannot be reached",
}


@pytest.fixture
def bench(product, bench_file, later):
    def bench(actuator="serial", *faults, more=""):
        units = "units: [{driver: process}, {driver: process}]"
        path = bench_file(f"{units}\nactuator: {{{ACTUATORS[actuator]}{more}}}")
        return later(open_bench(path, product.name, product.face, 2, faults=faults))

    return bench


def inspect(product, bench, check):
    return [str(defect) for defect in Inspector(bench, product.face, linked=True).run(check).defects]


@pytest.mark.parametrize("actuator", ["serial", "scpi"])
def test_the_short_game_goes_through_the_switches(product, bench, actuator):
    product.short_game(stand := Stand(product, bench(actuator), 1, brief=True))
    stand.finish()
    inputs = [e for e in stand.sessions[0].events if type(e) is Stimulus and isinstance(e.action, Press | Turn)]
    assert {event.action.switch for event in inputs if event.unit == 0} == {True}
    assert sum(stand.checks.values()) > 0


def test_a_game_finds_a_switch_that_an_injected_press_would_pass_by(product, bench):
    stand = Stand(product, bench("serial", "dead-key:dial"), 1, brief=True)
    with pytest.raises(UnitFailure):
        product.short_game(stand)


@pytest.mark.parametrize("actuator", ["serial", "scpi"])
def test_the_inspection_locates_the_units_faults_and_no_others(product, bench, actuator):
    faulty = bench(actuator, "dead-key:C7", "bouncing-key:D2", "reversed-dial")
    dead, bouncing = inspect(product, faulty, "keys")
    assert ("C7" in dead, "never closes" in dead, "D2" in bouncing, "bounces" in bouncing) == (True,) * 4
    assert inspect(product, faulty, "dial") == ["dial: it counts the wrong way"]
    assert inspect(product, sound := bench(actuator), "keys") + inspect(product, sound, "dial") == []


@pytest.mark.parametrize("fault", TROUBLES)
@pytest.mark.parametrize("actuator", ACTUATORS)
def test_a_broken_actuator_is_never_the_units_fault(product, bench, actuator, fault):
    with pytest.raises(BenchError, match=TROUBLES[fault]):
        inspect(product, bench(actuator, f"{fault}:3", more=", timeout: 500 ms"), "keys")


def test_a_jammed_dial_motor_is_no_skipping_dial(product, bench):
    with pytest.raises(BenchError, match="jammed at the dial"):
        inspect(product, bench("scpi", "jammed-actuator:5"), "dial")


@pytest.mark.parametrize("actuator", ["serial", "scpi"])
def test_opening_the_lid_stops_the_test(product, bench, actuator):
    with pytest.raises(LidOpenError):
        inspect(product, bench(actuator, "open-lid:3"), "keys")


def test_accept_stores_an_error_and_no_failure(tmp_path, monkeypatch, capfd):
    monkeypatch.chdir(tmp_path)
    assert main(["accept", "OB-000123", "--fault", "jammed-actuator", "--json"]) == 3
    verdict = json.loads(capfd.readouterr().out)
    assert (verdict["outcome"], verdict["failures"]) == ("ERROR", [])


class Line:
    """A console, a supply and a fixture, each of which the rig takes for a real one."""

    def __init__(self, product, console, bench_file, later):
        self.mechanism = Mechanism()
        self.fixture = later(EmulatedSerialActuator(product.face, self.mechanism))
        self.supply = later(EmulatedSupply("DP832", lambda: 0.06))
        self.path = bench_file(
            f"units: [{{driver: serial, port: {console.device}}}]\n"
            f"actuator: {{driver: serial, port: '{self.fixture.port}', lid: yes}}\n"
            f"sensors: {{supply: {{model: rigol-dp832, address: '{self.supply.address}', volts: 5, limit: 1}}}}"
        )


@pytest.fixture
def line(product, console, bench_file, later):
    return Line(product, console, bench_file, later)


@pytest.mark.parametrize("trouble", ["open-lid", "unplugged-actuator", "garbled-actuator"])
def test_the_power_goes_off_when_the_lid_opens_or_cannot_be_read_whatever_the_test_is_doing(
    product, line, later, trouble
):
    bench = later(open_bench(line.path, product.name, product.face, 1))
    bench.reset(0)
    bench.act(0, Power(True, test_mode=True))
    bench.act(0, Press(7, None))
    assert (line.supply.volts(), line.mechanism.held) == (5, {7})
    line.mechanism.onsets[trouble] = 0
    eventually(lambda: line.supply.volts() == 0)
    line.mechanism.onsets.clear()
    with pytest.raises(BenchError, match=r"lid is open|is gone|answered LID"):
        bench.run(bench.now + 10)
    assert trouble == "unplugged-actuator" or not line.mechanism.held


def test_no_power_goes_on_under_an_open_lid(product, line, capsys):
    line.mechanism.onsets["open-lid"] = 0
    with pytest.raises(LidOpenError):
        open_bench(line.path, product.name, product.face, 1)
    assert not line.supply.messages
    assert main(["doctor", "--bench", line.path]) == 3
    assert "its lid is open" in capsys.readouterr().out
    assert not any(",ON" in message for message in line.supply.messages)


def test_closing_the_lid_is_waited_for_until_it_is_steady(product, line):
    file, readings = read_bench(line.path), list("CCCCCOOCOCCCC")

    def next_reading(seconds):
        line.mechanism.onsets = {"open-lid": 0} if readings.pop(0) == "O" else {}
        return False

    assert (has_lid(file), has_lid(read_bench("emulated"))) == (True, False)
    assert wait_for_lid(file, product.face, next_reading, open_first=True)
    assert readings == []
    (stop := threading.Event()).set()
    assert not wait_for_lid(file, product.face, stop.wait)


@pytest.mark.parametrize(
    ("unit", "actuator", "cause"),
    [
        ("driver: serial, port: COM3", "emulated", "cannot press a real unit"),
        ("driver: process", "{driver: serial, port: COM4}", "cannot press an emulated unit"),
        ("driver: process", "[emulated, emulated]", "2 actuators, for 1"),
        ("driver: process", "{driver: scip}", 'did you mean "scpi"'),
        ("driver: process", f"{{{SCPI}}}", 'needs "dial"'),
        ("driver: process", f"{{{SCPI}, dial: {{clockwise: 1007, anticlockwise: 9}}}}", "1007 is given twice"),
        ("driver: process", f"{{{SCPI.replace('1144', '1100')}, {DIAL}}}", "101 channels, for 145 keys"),
        ("driver: process", f"{{{SCPI.replace('1144', '999999999')}}}", "at most 256"),
        ("driver: process", f"{{{SCPI.replace('2001', '1);*RST')}}}", "expected a channel"),
        ("driver: process", f"{{{SCPI}, lid: OUTP ON}}", "one SCPI query"),
    ],
)
def test_a_mistake_is_named_with_its_line(product, bench_file, unit, actuator, cause):
    with pytest.raises(InputError, match=cause) as error:
        open_bench(bench_file(f"units: [{{{unit}}}]\nactuator: {actuator}"), product.name, product.face, 1)
    assert error.value.line == 2


class Robot(DeviceDriver):
    """A maker's own actuator, which notes what it is told."""

    settings = ("jams",)
    orders = None

    def open(self, clock):
        return closing(self)

    def down(self, key):
        if str(key) == self.fields["jams"].text():
            raise RuntimeError("axis 2 stalled")
        self.orders.append(key)

    def up(self, key):
        self.orders.append(-key)

    def rest(self):
        self.orders.append("rest")

    def close(self):
        self.orders.append("closed")


def test_a_plug_in_is_found_by_its_entry_point(product, console, bench_file, tmp_path, monkeypatch):
    install_entry_points(tmp_path, monkeypatch, {"rig.actuators": {"robot": f"{__name__}:Robot"}})
    monkeypatch.setattr(Robot, "orders", [])
    path = bench_file(f"units: [{{driver: serial, port: {console.device}}}]\nactuator: {{driver: robot, jams: 2}}")
    bench = open_bench(path, product.name, product.face, 1)
    with closing(bench), pytest.raises(BenchError, match="robot did not press A3: RuntimeError: axis 2 stalled"):
        inspect(product, bench, "keys")
    assert Robot.orders[-5:] == [1, -1, "rest", "rest", "closed"]


def test_the_pages_examples_are_bench_files(bench_file):
    examples = re.findall(r"```yaml\n(.*?)```", (ROOT / "docs/actuator.md").read_text(), re.DOTALL)
    assert [len(read_bench(bench_file(text)).actuators) for text in examples] == [1, 1, 1]
