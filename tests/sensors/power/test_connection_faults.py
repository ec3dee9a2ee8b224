"""What goes wrong with pyvisa in the field, one test for each kind."""

import socket
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest
import pyvisa
from pyvisa.constants import ResourceAttribute

from rig.core.errors import BenchError, InputError
from rig.sensors.power.drivers import open_meter, open_supply
from rig.sensors.power.drivers.visa import Connection
from rig.sensors.power.emulation import EmulatedSupply


def test_a_late_reply_misleads_a_client_that_keeps_its_connection(meter_server):
    manager = pyvisa.ResourceManager("@py")
    with manager.open_resource(meter_server.address, read_termination="\n", timeout=50) as naive:
        meter_server.fail("late-reply", times=1)
        with pytest.raises(pyvisa.VisaIOError):
            naive.query("MEAS:VOLT?")
        naive.timeout = 30_000
        assert float(naive.query("MEAS:CURR?")) == pytest.approx(5, abs=0.01)


@pytest.mark.parametrize("fault", ["late-reply", "split-reply", "silent"])
def test_a_reply_that_missed_its_timeout_is_not_the_next_reading(fault, meter, meter_server, impatient):
    meter_server.fail(fault, times=1)
    with impatient(), pytest.raises(BenchError, match=r"did not answer :READ\?.*check its power"):
        meter.volts(up_to=10)
    assert meter.amps(up_to=1) == pytest.approx(0.25, abs=0.001)


@pytest.mark.parametrize("fault", ["late-reply", "split-reply", "silent"])
def test_a_supply_is_back_in_step_after_a_timeout(fault, supply, server, impatient):
    supply.on(5, 1)
    server.fail(fault)
    with impatient(), pytest.raises(BenchError, match="did not answer"):
        supply.read()
    server.mend()
    assert supply.read()[:2] == pytest.approx((5, 0.25), abs=0.01)


def test_a_reading_cut_short_by_ctrl_c_is_not_the_next_reading(meter, monkeypatch):
    def interrupted(connection, message, timeout):
        connection.write(message)
        raise KeyboardInterrupt

    with monkeypatch.context() as patch:
        patch.setattr(Connection, "query", interrupted)
        with pytest.raises(KeyboardInterrupt):
            meter.volts(up_to=10)
    assert meter.amps(up_to=1) == pytest.approx(0.25, abs=0.001)


def test_a_dropped_connection_is_an_error_and_is_made_again(meter, meter_server):
    meter_server.fail("dropped-connection", times=1)
    with pytest.raises(BenchError, match="cannot be reached"):
        meter.amps(up_to=1)
    assert meter.amps(up_to=1) == pytest.approx(0.25, abs=0.001)


def test_both_terminations_are_set_on_a_raw_socket():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        address = f"TCPIP::127.0.0.1::{listener.getsockname()[1]}::SOCKET"
        with closing(Connection(address, 30)) as connection, listener.accept()[0] as peer:
            peer.sendall(b"one\r\ntwo\n")
            assert connection.query("*IDN?", 30) == "one"
            assert peer.recv(100) == b"*IDN?\n"


def test_nothing_listening_is_found_on_opening():
    with socket.socket() as reserved:
        reserved.bind(("127.0.0.1", 0))
        address = f"TCPIP::127.0.0.1::{reserved.getsockname()[1]}::SOCKET"
        with pytest.raises(BenchError, match="usual port is 5555"), open_supply("DP832", address):
            pass


def test_another_model_is_refused_and_sent_no_command(model, server):
    server.fail("wrong-model")
    with pytest.raises(BenchError, match=r"XY1000.*correct the address"), open_supply(model, server.address, 1, 30):
        pass
    assert list(server.messages) == ["*IDN?"]


def test_an_instrument_swapped_in_mid_run_is_refused(meter, meter_server):
    meter_server.identity = meter_server.identity.replace("EMULATED", "ANOTHER")
    meter_server.fail("dropped-connection", times=1)
    with pytest.raises(BenchError, match="cannot be reached"):
        meter.amps(up_to=1)
    with pytest.raises(BenchError, match=r"is now .*ANOTHER"):
        meter.amps(up_to=1)


@pytest.mark.parametrize(("serial", "cause"), [("x" * 100_000, "ran past"), ("\x1b[2J", "no identity")], ids=range(2))
def test_an_endless_or_unprintable_reply_is_refused(serial, cause, meter_server):
    meter_server.identity = meter_server.identity.replace("EMULATED", serial)
    with pytest.raises(BenchError, match=cause), open_meter("34461A", meter_server.address, 30):
        pass


def test_threads_each_get_their_own_replies(meter, supply):
    supply.on(5, 1)
    readings = [lambda: meter.volts(10), lambda: meter.amps(1), lambda: supply.read().volts, lambda: supply.read().amps]
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(lambda read: read(), readings * 100)) == pytest.approx([5, 0.25] * 200, abs=0.01)


def test_closing_one_instrument_leaves_the_others_connected(meter, meter_server, model, server):
    with open_supply(model, server.address, timeout=30):
        pass
    assert meter.amps(up_to=1) == pytest.approx(0.25, abs=0.001)
    assert meter_server.messages.count("*IDN?") == 1


def test_other_code_may_close_the_resource_manager(meter):
    pyvisa.ResourceManager("@py").close()
    assert meter.amps(up_to=1) == pytest.approx(0.25, abs=0.001)


def test_a_set_up_and_its_query_are_one_message(meter, meter_server):
    meter_server.messages.clear()
    meter.amps(up_to=0.5, samples=4)
    assert list(meter_server.messages) == ["*CLS;:CONF:CURR:DC 1;:CURR:DC:NPLC 1;:SAMP:COUN 4;:READ?;:SYST:ERR?"]


def test_commands_that_cannot_be_joined_are_sent_without_delay():
    with EmulatedSupply("DP832", lambda: 0) as server, closing(Connection(server.address, 30)) as connection:
        assert connection._resource.get_visa_attribute(ResourceAttribute.tcpip_nodelay)


def test_only_the_given_address_is_opened(model, server, monkeypatch):
    library = type(pyvisa.ResourceManager("@py").visalib)
    monkeypatch.setattr(library, "list_resources", lambda *_: pytest.fail("searched the network"))
    with open_supply(model, f" {server.address}\n", timeout=30) as supply:
        assert supply.identity.serial == "EMULATED"


@pytest.mark.parametrize(
    "address",
    ["", "127.0.0.1", "127.0.0.1:5025", "TCPIP::127.0.0.1::99999::SOCKET", "TCPIP::127.0.0.1::x::SOCKET", "?*"],
)
def test_a_mistyped_address_is_shown_a_good_one(address):
    with pytest.raises(InputError, match="write it like TCPIP::"), open_meter("34461A", address):
        pass
