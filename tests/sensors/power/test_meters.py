import math

import pytest

from rig.core.errors import BenchError, InputError
from rig.sensors.power.interface import InvalidReadingError, powered


def test_a_meter_reads_what_the_supply_delivers(meter, meter_server, supply, server):
    meter_server.amps, meter_server.volts = server.amps, server.volts
    with powered(supply, 5, 1):
        assert (meter.volts(up_to=6), meter.amps(up_to=1, samples=100)) == pytest.approx((5, 0.25), abs=0.001)
    assert meter.amps(up_to=1) == pytest.approx(0, abs=0.001)


def test_a_reading_is_the_mean_of_its_samples(meter, meter_server):
    meter_server.amps = iter([0.1, 0.2, 0.6]).__next__
    assert meter.amps(up_to=1, samples=3) == pytest.approx(0.3, abs=0.001)


@pytest.mark.parametrize(("amps", "cause"), [(0.13, "overloaded"), (-0.13, "overloaded"), (math.nan, "no reading")])
def test_one_invalid_sample_spoils_the_reading(amps, cause, meter, meter_server):
    meter_server.amps = iter([0.05, amps, -0.05]).__next__
    with pytest.raises(InvalidReadingError, match=cause):
        meter.amps(up_to=0.1, samples=3)


@pytest.mark.parametrize("reply", ["nan", "-inf", "", "1_0", "OVLD", "1e999", "-9.9E37", "9.91e37", "0.1,0.2"])
def test_no_odd_reply_becomes_a_number(reply, meter, meter_server, monkeypatch):
    monkeypatch.setattr(meter_server, "_reading", lambda *_: reply)
    with pytest.raises(BenchError):
        meter.amps(up_to=1)


def test_another_set_up_between_readings_changes_nothing(meter, meter_server, talk):
    meter.amps(up_to=1, samples=2)
    talk(meter_server, "MEAS:VOLT:DC?")
    assert meter.amps(up_to=1, samples=2) == pytest.approx(0.25, abs=0.001)


@pytest.mark.parametrize(("up_to", "samples"), [(4, 1), (0, 1), (math.nan, 1), (1, 0), (1, 101), (1, 1.5)])
def test_a_reading_out_of_reach_is_refused(up_to, samples, meter):
    with pytest.raises(InputError):
        meter.amps(up_to, samples)
