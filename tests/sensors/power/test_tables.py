"""Instruments that the rig knows only from a YAML table, and the choice of a VISA library."""

import time
from contextlib import ExitStack

import pytest
import pyvisa

from rig.core.bundled import FIXTURES
from rig.core.errors import BenchError, InputError
from rig.files.yaml import parse_yaml
from rig.sensors.power.drivers import open_meter, open_supply
from rig.sensors.power.emulation import FAULTS, EmulatedSupply
from rig.sensors.real import open_feed
from rig.sensors.spec import read_specs

SUPPLY = (FIXTURES / "instruments" / "example-supply.yaml").read_text()
METER = """\
kind: meter
name: A plain meter
answers as: 34461a
amps ranges: [3, 0.1]
volts ranges: 10
commands:
  measure amps: MEAS:CURR:DC? {range}
  measure volts: MEAS:VOLT:DC? {range}
  get error: none
"""


@pytest.fixture
def ps2():
    with EmulatedSupply("example-ps2", lambda: 0.25, channel=2) as server:
        yield server


@pytest.fixture
def read(tmp_path, ps2):
    def read(table=SUPPLY, more="", address=ps2.address):
        (tmp_path / "ps2.yaml").write_text(table)
        text = f'supply: {{model: ps2.yaml, address: "{address}", channel: 2, volts: 5, limit: 1, timeout: 30 s{more}}}'
        return read_specs(parse_yaml(text, str(tmp_path / "bench.yaml")), emulated=False)[0]

    return read


def test_a_table_alone_drives_a_supply(read, ps2):
    with ExitStack() as stack:
        assert open_feed(read(), stack).supply.read() == pytest.approx((5, 0.25, False), abs=0.01)
        assert (ps2.channel.on, ps2.channel.limit) == (True, 1)
    assert not ps2.channel.on


def test_a_table_alone_drives_a_meter_that_takes_one_sample_at_a_time(tmp_path, meter_server):
    (tmp_path / "meter.yaml").write_text(METER)
    meter_server.amps = iter([0.1, 0.2, 0.6]).__next__
    with open_meter(str(tmp_path / "meter.yaml"), meter_server.address, 30) as meter:
        assert meter.amps(up_to=1, samples=3) == pytest.approx(0.3, abs=0.001)
    assert meter_server.messages[-1] == "MEAS:CURR:DC? 3"


@pytest.mark.parametrize("fault", sorted(set(FAULTS) - {"wrong-model"}))
def test_each_fault_of_such_a_supply_is_the_benchs_and_the_power_goes_off(read, ps2, fault, impatient):
    with ExitStack() as stack:
        supply = open_feed(read(), stack).supply
        ps2.fail(fault)
        with impatient(), pytest.raises(BenchError):
            supply.read()
        ps2.mend()
    assert not ps2.channel.on


def test_a_command_that_the_supply_does_not_know_never_switches_it_on(read, ps2):
    with pytest.raises(BenchError, match=r"refused .*ILIM.*-113"), ExitStack() as stack:
        open_feed(read(SUPPLY.replace("CURR {amps}", "ILIM {amps}")), stack)
    assert "OUTP ON" not in ps2.messages


@pytest.mark.parametrize(
    ("right", "wrong", "cause"),
    [
        ("CURR {amps}", "CURR 3", r'ps2.yaml:12: "set limit" needs \{amps\}'),
        ("CURR {amps}", "CURR {amps.real}", "ps2.yaml:12: the rig fills in"),
        ("CURR {amps}", "CURR {amps", "ps2.yaml:12: the rig fills in"),
        ("OUTP?", "OUTP", "must hold one query"),
        ("OUTP ON", "OUTP ON; BEEP", "give several as a list"),
        ("switch off", "swich off", 'did you mean "switch off"'),
        ("INST:NSEL {channel}", "none", "several channels"),
        ("kind: supply", "kind: meter", "the bench wants a supply"),
        ("format: 1", "format: 2", "update"),
    ],
)
def test_a_mistake_in_a_table_is_shown_in_its_place(read, right, wrong, cause):
    with pytest.raises(InputError, match=cause):
        read(SUPPLY.replace(right, wrong))


def test_a_table_of_ones_own_cannot_be_emulated(read):
    with pytest.raises(InputError, match="emulates only its own"):
        read(address="emulated")


@pytest.mark.parametrize(("typed", "library"), [("system", "@ivi"), ("pyvisa-py", "@py"), ("/opt/v.so", "/opt/v.so")])
def test_a_bench_chooses_its_visa_library(read, monkeypatch, typed, library):
    asked, manager = set(), pyvisa.ResourceManager("@py")
    monkeypatch.setattr(pyvisa, "ResourceManager", lambda name: asked.add(name) or manager)
    with ExitStack() as stack:
        open_feed(read(more=f", visa: {typed}"), stack)
    assert asked == {library}


def test_a_library_that_is_not_there_is_named(read, tmp_path):
    with pytest.raises(BenchError, match=r"cannot be loaded.*pyvisa-info"), ExitStack() as stack:
        open_feed(read(more=f", visa: {tmp_path}/visa.so"), stack)
    with pytest.raises(InputError, match="expected pyvisa-py, system"):
        read(more=", visa: keysight")


def test_a_wall_clock_that_steps_back_does_not_stretch_a_timeout(model, server, impatient, monkeypatch):
    with open_supply(model, server.address, timeout=30) as supply:
        server.fail("silent")
        with impatient(), monkeypatch.context() as patch:
            patch.setattr(time, "time", iter(range(10**9, 0, -3600)).__next__)
            with pytest.raises(BenchError, match="did not answer"):
                supply.read()
        server.mend()
