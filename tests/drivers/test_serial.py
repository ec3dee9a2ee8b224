"""Each way in which a serial port lets a rig down."""

import os
import socket
import subprocess
import sys
import threading
import time
from contextlib import suppress
from itertools import count
from types import SimpleNamespace

import pytest
import serial
from serial.tools import list_ports

from rig.core.errors import BenchError
from rig.drivers import serial_port
from rig.drivers.port import Port, PortLostError
from rig.drivers.serial_address import SerialAddress
from rig.drivers.serial_port import SerialTransport
from tests.support.noisy_games import compare
from tests.support.units import reply


@pytest.fixture
def connect(later):
    def connect(device, wait=0, **timing):
        transport = later(SerialTransport(SerialAddress(device), wait=wait))
        return Port(transport, "console 1", **{"retry": 0.02, "patience": 60, **timing})

    return connect


@pytest.fixture
def server(later):
    """A loopback server, which runs `talk(connection)` for its one client."""

    def serve(talk):
        listener = later(socket.create_server(("127.0.0.1", 0)))

        def run():
            with suppress(OSError), listener.accept()[0] as connection:
                talk(connection)

        threading.Thread(target=run, daemon=True).start()
        return f"127.0.0.1:{listener.getsockname()[1]}"

    return serve


def usb(device, number):
    return SimpleNamespace(device=device, vid=0x1209, pid=1, serial_number=number)


def test_a_board_that_is_reset_by_opening_is_greeted_until_it_answers(console, connect):
    lost = count()
    console.inward = lambda data: data if next(lost) > 5 else b""
    assert connect(console.device, patience=0.01, boot=60).hello().product == "oceanbattle"


def test_a_press_counts_once_through_boot_noise_logs_and_dropped_bytes(console, connect):
    turn = count()
    console.outward = lambda data: b"\x00\xff\xfe log: <ok>\r\n" + data[next(turn) % 2 :]
    port = connect(console.device)
    port.hello()
    port.status(b"BOOT 1 virtual wire game")
    _, wake, _ = port.status(b"DO 0 0 T1")
    assert b"VOLUME 6" in port.status(b"DO %d 100" % wake)[2]
    assert b"VOLUME" not in port.status(b"DO 6 100")[2]
    assert port.retries >= 3


@pytest.mark.parametrize("pause", [0.05, 0], ids=["a trickle", "a flood"])
def test_bytes_with_no_reply_meet_one_deadline(server, connect, pause):
    def babble(connection):
        while True:
            connection.sendall(b"<" if pause else b"x" * 10_000)
            time.sleep(pause)

    with pytest.raises(BenchError, match=r"did not answer HELLO within 0\.3 s"):
        connect(f"socket://{server(babble)}", patience=0.3).hello()


def test_a_silent_unit_is_the_benchs_trouble(console, connect):
    console.outward = lambda data: b""
    with pytest.raises(BenchError, match="nothing came; check its power"):
        connect(console.device, patience=0.1).hello()


def test_a_port_that_another_process_has_open_is_refused_by_name(console, connect):
    with open(console.device, "rb", opener=lambda name, _: os.open(name, os.O_NOCTTY)) as held:
        terminal = subprocess.Popen([sys.executable, "-c", "input()"], stdin=subprocess.PIPE, stdout=held)
    with pytest.raises(BenchError, match=rf"in use by process {terminal.pid} \(.*input"):
        connect(console.device).hello()
    terminal.communicate(b"\n")
    assert connect(console.device).hello()


def test_an_open_port_is_locked(console, connect):
    connect(console.device).hello()
    with pytest.raises(BenchError, match="in use"):
        connect(console.device).hello()


def test_a_port_that_may_not_be_opened_names_its_group(console, connect, monkeypatch):
    def refuse(self):
        raise serial.SerialException(13, "could not open port")

    monkeypatch.setattr(serial.Serial, "open", refuse)
    with pytest.raises(BenchError, match=r"join the group \w+, and log in again"):
        connect(console.device).hello()


def test_a_usb_port_is_found_late_and_under_any_name(console, later, monkeypatch):
    looks = count()
    monkeypatch.setattr(list_ports, "comports", lambda: [usb("other", "B"), usb(console.device, "a")][: next(looks)])
    transport = later(SerialTransport(SerialAddress("", (0x1209, 1), "A"), wait=60))
    assert Port(transport, "console 1", patience=60).hello().product == "oceanbattle"


def test_a_usb_port_is_never_guessed(monkeypatch):
    monkeypatch.setattr(list_ports, "comports", lambda: [usb("one", "A"), usb("two", "B")])
    with pytest.raises(BenchError, match=r"fits one .* and two"):
        SerialAddress("", (0x1209, 1)).find(0)
    with pytest.raises(BenchError, match=r"did not appear .* two \(USB 1209:0001 B interface 0\)"):
        SerialAddress("", None, "C").find(0)


def test_an_unplugged_port_gives_its_cause(console, connect):
    port = connect(console.device)
    port.hello()
    console.close()
    with pytest.raises(PortLostError, match=r"is gone \(.*\); was it unplugged"):
        port.command(b"HALT")


def test_a_peer_that_stops_reading_meets_a_deadline(connect, monkeypatch):
    monkeypatch.setattr(serial_port, "_WRITE_DEADLINE", 0.1)
    master, slave = os.openpty()
    transport = connect(os.ttyname(slave)).transport
    transport.open()
    with pytest.raises(BenchError, match="stopped reading"):
        transport.send(bytes(1_000_000))
    os.close(master)
    os.close(slave)


def test_a_socket_is_read_in_blocks(server, connect):
    line = reply(1, b"x" * 500)
    transport = connect(f"socket://{server(lambda connection: connection.sendall(line))}").transport
    transport.open()
    assert transport.receive(60) == line


@pytest.mark.filterwarnings("ignore:set(Daemon|Name):DeprecationWarning")
def test_rfc2217_is_read_and_has_a_write_deadline(server, connect, monkeypatch):
    from serial.rfc2217 import PortManager

    over = threading.Event()

    def answer_once(connection):
        manager = PortManager(serial.serial_for_url("loop://"), SimpleNamespace(write=connection.sendall))
        while b"\n" not in b"".join(manager.filter(connection.recv(1000))):
            pass
        connection.sendall(reply(1, b"OK"))
        over.wait()

    port = connect(f"rfc2217://{server(answer_once)}?timeout=60", retry=30)
    port.transport.open()
    port.command(b"HALT")
    monkeypatch.setattr(serial_port, "_WRITE_DEADLINE", 0.1)
    with pytest.raises(BenchError, match="stopped reading"):
        port.transport.send(bytes(30_000_000))
    over.set()


def test_games_on_a_noisy_port_are_those_of_a_clean_one(product):
    figures = compare(product, [case for case in product.cases() if case.id.startswith("6x6-duel")][:1])
    assert figures["different"] == 0
    assert figures["corrupted"] > 0.008 * figures["bytes"] > 100
