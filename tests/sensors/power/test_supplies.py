import math

import pytest

from rig.core.errors import BenchError, InputError
from rig.sensors.power.drivers import open_supply
from rig.sensors.power.emulation import EmulatedSupply
from rig.sensors.power.interface import InvalidReadingError, powered


def test_the_identity_is_kept_for_the_record(model, supply, server):
    assert str(supply.identity) == server.identity
    assert model.endswith(supply.identity.model.lower())


@pytest.mark.parametrize("channel", [1, 2, 3])
def test_each_channel_powers_its_own_load(model, channel):
    with (
        EmulatedSupply(model, lambda: 0.25, channel) as server,
        open_supply(model, server.address, channel, timeout=30) as supply,
    ):
        with powered(supply, volts=4.5, limit=0.5):
            assert supply.read() == pytest.approx((4.5, 0.25, False), abs=0.003)
        assert server.amps() == 0


def test_the_limit_is_set_and_read_back_before_the_output_goes_on(supply, server):
    server.messages.clear()
    supply.on(5, 0.5)
    before, _ = "\n".join(server.messages).split("ON\n" if supply.identity.model == "DP832" else ":OUTP ON")
    assert before.index("CURR 0.500") < before.index("VOLT 5.000") < before.index("CURR?")


def test_a_limit_that_is_refused_leaves_the_output_off(supply, server):
    server.channel.most_amps = 0.1
    with pytest.raises(BenchError, match=r"-222.*Data out of range"):
        supply.on(5, 0.5)
    assert not server.channel.on


def test_a_limit_that_is_ignored_leaves_the_output_off(supply, server, monkeypatch):
    monkeypatch.setattr(server, "_set_limit", lambda *_: None)
    with pytest.raises(BenchError, match=r"but holds 5 V and [35] A"):
        supply.on(5, 0.5)
    assert not server.channel.on


def test_a_shorted_unit_shows_as_limited(supply, server):
    server.load = lambda: 10
    supply.on(5, 1)
    assert supply.read() == pytest.approx((0.5, 1, True), abs=0.003)


@pytest.mark.parametrize(("volts", "limit"), [(33, 1), (5, 6), (5, 0), (-5, 1), (math.nan, 1), (5, math.nan)])
def test_a_setting_out_of_range_is_never_sent(volts, limit, supply, server):
    server.messages.clear()
    with pytest.raises(InputError, match="gives up to"):
        supply.on(volts, limit)
    assert not server.messages


@pytest.mark.parametrize(
    ("name", "channel", "volts", "limit", "rating"),
    [("Rigol DP832", 3, 6, 1, "5.3 V"), ("e36312a", 1, 9, 1, "6 V"), ("KEYSIGHT_E36312A", 2, 5, 2, "to 1 A")],
)
def test_each_channel_has_its_own_rating(name, channel, volts, limit, rating):
    with (
        EmulatedSupply(name, lambda: 0) as server,
        open_supply(name, server.address, channel, timeout=30) as supply,
        pytest.raises(InputError, match=rating),
    ):
        supply.on(volts, limit)


@pytest.mark.parametrize(
    ("name", "options", "cause"),
    [
        ("rigol-dp823", {}, 'did you mean "rigol-dp832"'),
        ("DP832", {"channel": 0}, "channels 1 to 3"),
        ("DP832", {"timeout": math.nan}, "timeout"),
    ],
)
def test_a_mistake_in_opening_is_named(name, options, cause, server):
    with pytest.raises(InputError, match=cause), open_supply(name, server.address, **options):
        pass


@pytest.mark.parametrize("fault", ["overload", "not-a-number"])
def test_an_invalid_reading_is_no_number(fault, supply, server):
    supply.on(5, 1)
    server.fail(fault)
    with pytest.raises(InvalidReadingError):
        supply.read()


def test_an_output_that_tripped_does_not_read_as_a_low_current(supply, server):
    supply.on(5, 1)
    server.channel.on = False
    with pytest.raises(BenchError, match="protection has tripped"):
        supply.read()


@pytest.mark.parametrize(("knob", "value"), [("volts", 4.5), ("volts", 5.5), ("limit", 0.2)])
def test_a_knob_that_was_turned_is_not_blamed_on_the_unit(knob, value, supply, server):
    supply.on(5, 1)
    setattr(server.channel, knob, value)
    with pytest.raises(BenchError, match="is set to 5 V but gives"):
        supply.read()


@pytest.mark.parametrize(("wanted", "limited"), [(0.98, False), (1.001, True), (1.2, True)])
def test_the_edge_of_the_limit(wanted, limited, supply, server):
    server.load = lambda: wanted
    supply.on(5, 1)
    assert supply.read().limited is limited


def test_what_an_earlier_run_left_behind_is_cleared(model, server, talk):
    server.channel.on = True
    talk(server, "NONSENSE", "*OPC?")
    with open_supply(model, server.address, timeout=30):
        assert not server.channel.on


def test_an_exception_switches_off(supply, server):
    with pytest.raises(ZeroDivisionError), powered(supply, 5, 1):
        server.amps() / 0
    assert not server.channel.on


def test_closing_switches_off_for_good(model, server):
    with open_supply(model, server.address, timeout=30) as supply:
        supply.on(5, 1)
    with pytest.raises(BenchError, match="is closed"):
        supply.on(5, 1)
    assert not server.channel.on


def test_switching_off_outlasts_a_dropped_connection(supply, server):
    with powered(supply, 5, 1):
        server.fail("dropped-connection", times=1)
    assert not server.channel.on


def test_a_supply_that_stopped_answering_is_still_told_to_switch_off(supply, server, impatient, talk):
    supply.on(5, 1)
    server.fail("silent")
    with impatient():
        with pytest.raises(BenchError):
            supply.read()
        with pytest.raises(BenchError, match="MAY STILL BE ON"):
            supply.off()
    server.mend()
    talk(server, "*OPC?")
    talk(server, "*OPC?")
    assert not server.channel.on


def test_an_output_that_stays_on_is_reported(supply, server, monkeypatch):
    supply.on(5, 1)
    with monkeypatch.context() as patch:
        patch.setattr(server, "_switch", lambda *_: None)
        with pytest.raises(BenchError, match=r"MAY STILL BE ON: switch off channel 1 .* by hand"):
            supply.off()


def test_a_stranger_at_the_address_is_not_switched_off(supply, server):
    supply.on(5, 1)
    identity, server.identity = server.identity, server.identity.replace("EMULATED", "ANOTHER")
    server.fail("dropped-connection", times=1)
    with pytest.raises(BenchError, match=r"MAY STILL BE ON.*ANOTHER"):
        supply.off()
    assert server.channel.on
    server.identity = identity
