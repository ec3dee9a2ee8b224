import math
from statistics import fmean, stdev

import pytest

from rig.core.errors import BenchError, InputError
from rig.core.events import DARK, Light, Sound
from rig.sensors.power.emulation import EmulatedMeter, EmulatedSupply
from rig.sensors.power.interface import powered
from rig.sensors.power.load import Load

WHITE = Light(255, 255, 255)


def test_a_dp832_switched_on_with_no_limit_gives_three_amps(talk):
    with EmulatedSupply("DP832", lambda: 10) as server:
        assert float(talk(server, ":APPL CH1,5", ":OUTP CH1,ON", ":MEAS:CURR? CH1")) == pytest.approx(3, abs=0.002)
        assert talk(server, "*RST", ":output:state? ch1") == "OFF"


@pytest.mark.parametrize(
    ("name", "command", "code"),
    [
        ("DP832", ":APPL CH3,5.4,1", "-222"),
        ("DP832", ":OUTP ON,(@1)", "-224"),
        ("E36312A", "VOLT 7,(@1)", "-222"),
        ("E36312A", "CURR 2,(@2)", "-222"),
        ("E36312A", "VOLT five,(@1)", "-104"),
        ("E36312A", "VOLTA 5,(@1)", "-113"),
        ("E36312A", "OUTP:STAT 0,(@1);VOLT 5,(@1)", "-113"),
    ],
)
def test_a_bad_command_goes_to_the_error_queue(name, command, code, talk):
    with EmulatedSupply(name, lambda: 0) as server:
        assert talk(server, command, "SYST:ERR?").startswith(code)
        assert talk(server, "SYST:ERR?") == '+0,"No error"'


def test_an_overload_leaves_the_error_queue_empty(meter_server, talk):
    assert talk(meter_server, "CONF:CURR:DC 0.1;:READ?;:SYST:ERR?") == '+9.90000000E+37;+0,"No error"'


def test_meas_resets_the_set_up(meter_server, talk):
    assert talk(meter_server, "CONF:CURR:DC 1", "SAMP:COUN 3", "READ?").count(",") == 2
    talk(meter_server, "MEAS:CURR:DC?")
    assert talk(meter_server, "READ?").count(",") == 0


def test_a_load_that_raises_is_the_benchs_trouble(meter, meter_server):
    meter_server.amps = lambda: 1 / 0
    with pytest.raises(BenchError, match="ZeroDivisionError"):
        meter.amps(up_to=1)
    assert meter.volts(up_to=10) == pytest.approx(5, abs=0.01)


def test_a_server_listens_on_loopback_until_it_is_closed(talk):
    with EmulatedMeter("34461A", lambda: 0) as server:
        assert server.address.startswith("TCPIP::127.0.0.1::")
        assert talk(server, "*OPC?") == "1"
    assert server._listener.fileno() == -1


def test_an_unknown_fault_is_named(meter_server):
    with pytest.raises(InputError, match='did you mean "late-reply"'):
        meter_server.fail("late reply")


def test_the_current_follows_the_lights_and_the_sound():
    load = Load(seed=1)
    idle = load.amps()
    one = load.amps([WHITE]) - idle
    assert load.amps([DARK] * 144, Sound("hit", 0)) == idle
    assert one == pytest.approx(0.0048, rel=0.1)
    assert load.amps([WHITE] * 144) - idle == pytest.approx(144 * one)
    assert load.amps([Light(51, 51, 51)]) - idle == pytest.approx(one / 5)
    assert load.amps([WHITE._replace(pattern="blink", period=500)]) - idle == pytest.approx(one / 2)
    assert idle < load.amps(sound=Sound("hit", 5)) < load.amps(sound=Sound("hit", 10))


def test_units_differ_by_their_seed():
    idle = [Load(seed).amps() for seed in range(1000)]
    assert idle[7] == Load(7).amps()
    assert (fmean(idle), stdev(idle)) == pytest.approx((0.060, 0.0018), rel=0.07)


def test_too_much_current_grows_with_severity_until_the_supply_limits_it(supply, server):
    readings = []
    for severity in (0, 0.1, 1, 4):
        server.load = Load(seed=3, severity=severity).amps
        with powered(supply, 5, 1):
            readings.append(supply.read())
    assert [each.amps - readings[0].amps for each in readings[1:3]] == pytest.approx([0.05, 0.5], abs=0.002)
    assert [each.limited for each in readings] == [False, False, False, True]


@pytest.mark.parametrize("severity", [-1, math.nan, math.inf])
def test_a_senseless_severity_is_refused(severity):
    with pytest.raises(InputError):
        Load(severity=severity)
