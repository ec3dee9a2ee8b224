import signal
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

import pytest

from rig.core.signals import Interrupted, always
from rig.sensors.power.emulation import EmulatedSupply

STOPS = [getattr(signal, name) for name in ("SIGINT", "SIGTERM", "SIGHUP") if hasattr(signal, name)]

# The second signal is sent from within the switching off, so that it cannot miss.
STATION = """
import signal, sys
from rig.core.signals import always
from rig.sensors.power.drivers import open_supply
from rig.sensors.power.drivers.visa import Connection

def write_under_fire(connection, message, write=Connection.write):
    signal.raise_signal(signal.SIGINT)
    write(connection, message)

signal.signal(signal.SIGINT, signal.default_int_handler)
signal.signal(int(sys.argv[2]), signal.SIG_DFL)
with always(lambda: print("recorded")), open_supply("DP832", sys.argv[1], timeout=30) as supply:
    supply.on(5, 1)
    Connection.write = write_under_fire
    signal.raise_signal(int(sys.argv[2]))
    print("carried on")
"""


@pytest.fixture(autouse=True)
def handlers():
    """Known handlers, whatever the tests were started under. They must be back after each test."""

    def unguarded(number, frame):
        pytest.fail(f"signal {number} was not caught")

    before = {number: signal.signal(number, unguarded) for number in STOPS}
    yield
    assert {signal.signal(number, handler) for number, handler in before.items()} == {unguarded}


@pytest.mark.parametrize("stop", STOPS, ids=lambda stop: stop.name)
def test_a_stopped_process_powers_off_and_records_despite_more_ctrl_c(stop):
    with EmulatedSupply("DP832", lambda: 0.1) as server:
        command = [sys.executable, "-c", STATION, server.address, str(stop.value)]
        station = subprocess.run(command, capture_output=True, text=True, timeout=120)
        assert ":OUTP CH1,ON" in server.messages
        assert not server.channel.on
    assert station.stdout == "recorded\n"
    assert f"stopped by {stop.name}" in station.stderr


@pytest.mark.parametrize("stop", STOPS)
def test_a_signal_during_a_clean_up_waits_for_its_end(stop):
    done = []

    def power_off():
        with always(lambda: signal.raise_signal(stop)):
            pass
        done.append("off")

    with pytest.raises(Interrupted) as stopped, always(lambda: done.append("recorded")), always(power_off):
        pass
    assert done == ["off", "recorded"]
    assert stopped.value.signal == stop


def test_a_second_signal_does_not_cut_the_unwinding_short():
    done = []

    def step():
        try:
            signal.raise_signal(signal.SIGTERM)
        finally:
            signal.raise_signal(signal.SIGINT)
            done.append("unwound")

    with pytest.raises(Interrupted, match="SIGTERM"), always(lambda: done.append("off")):
        step()
    assert done == ["unwound", "off"]


def test_a_program_that_swallowed_one_stop_can_be_stopped_again():
    with always(lambda: None):
        with suppress(Interrupted):
            signal.raise_signal(signal.SIGINT)
        with pytest.raises(Interrupted):
            signal.raise_signal(signal.SIGINT)


def test_a_failed_power_off_is_raised_and_the_record_is_still_made():
    done = []
    with pytest.raises(ZeroDivisionError), always(lambda: done.append("recorded")), always(lambda: 1 / 0):
        signal.raise_signal(signal.SIGTERM)
    assert done == ["recorded"]


def test_an_ignored_signal_stays_ignored():
    before = signal.signal(signal.SIGTERM, signal.SIG_IGN)
    with always(lambda: None):
        during = signal.getsignal(signal.SIGTERM)
    signal.signal(signal.SIGTERM, before)
    assert during == signal.SIG_IGN


def test_another_thread_gets_a_plain_clean_up():
    done = []

    def work():
        with always(lambda: done.append("off")):
            done.append("on")

    with ThreadPoolExecutor() as pool:
        pool.submit(work).result()
    assert done == ["on", "off"]
