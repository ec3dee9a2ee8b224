"""Ports as pyserial lists them on Linux and on Windows."""

from types import SimpleNamespace

import pytest
import serial

from rig.bench.file import read_bench
from rig.core.errors import BenchError, InputError
from rig.drivers.driver import Site
from rig.drivers.serial_address import SerialAddress
from rig.files.yaml import parse_yaml

LINUX = [
    ("ttyUSB0", 0x0403, "FT42", "1-4.2:1.0"),
    ("ttyUSB1", 0x0403, "FT42", "1-4.2:1.1"),
    ("ttyUSB2", 0x0403, "FT7A", "1-4"),
    ("ttyACM0", 0x1209, "DUAL", "1-5:1.0"),
    ("ttyACM1", 0x1209, "DUAL", "1-5:1.2"),
]
WINDOWS = [
    ("COM3", 0x0403, "FT42A", None),
    ("COM4", 0x0403, "FT42B", None),
    ("COM5", 0x0403, "FT7AA", None),
    ("COM6", 0x1209, "DUAL", "1-5:x.0"),
    ("COM7", 0x1209, "DUAL", "1-5:x.2"),
]


@pytest.fixture(params=[LINUX, WINDOWS], ids=["Linux", "Windows"])
def ports(request, monkeypatch):
    listed = [SimpleNamespace(device=a, vid=b, pid=1, serial_number=c, location=d) for a, b, c, d in request.param]
    monkeypatch.setattr("serial.tools.list_ports.comports", lambda: listed)
    return [port.device for port in listed]


def address(text):
    entry = parse_yaml(text, "bench.yaml")
    return SerialAddress.read(entry, entry.fields(optional=SerialAddress.KEYS))


@pytest.mark.parametrize(
    ("typed", "index"),
    [
        ("{serial_number: FT42, interface: 0}", 0),
        ("{serial_number: ft42, interface: b}", 1),
        ("serial_number: FT42B", 1),
        ("serial_number: FT7A", 2),
        ("{serial_number: DUAL, interface: 2}", 4),
        ("{location: 1-5, interface: 0}", 3),
    ],
)
def test_one_bench_file_finds_the_same_port_on_either_system(ports, typed, index):
    assert address(typed).find(0) == ports[index]


def test_two_ports_under_one_serial_number_are_listed_with_what_tells_them_apart(ports):
    with pytest.raises(BenchError, match=r'interface 0.* and .*interface 1.*give .*"interface"'):
        address("serial_number: FT42").find(0)


@pytest.mark.parametrize("typed", ["serial_number: FT7", "serial_number: DUALA", "location: 1-4.", "location: '1'"])
def test_a_near_miss_is_not_taken(ports, typed):
    with pytest.raises(BenchError, match="did not appear"):
        address(typed).find(0)


@pytest.mark.parametrize("typed", ["interface: 1", "{port: COM3, interface: 1}", "{usb: '0403:6010', interface: Z}"])
def test_an_interface_that_says_nothing_is_refused(typed):
    with pytest.raises(InputError, match=r"bench\.yaml:1"):
        address(typed)


@pytest.mark.parametrize(("typed", "lines"), [("rts: off", (True, False)), ("dtr: off", (False, True))])
def test_dtr_and_rts_are_set_before_the_port_opens(tmp_path, monkeypatch, typed, lines):
    at_opening = set()

    def refuse(line):
        at_opening.add((line.dtr, line.rts))
        raise OSError("that is far enough")

    monkeypatch.setattr(serial.Serial, "open", refuse)
    (device := tmp_path / "tty").touch()
    (bench := tmp_path / "bench.yaml").write_text(f"units: [{{driver: serial, port: '{device}', wait: 0 s, {typed}}}]")
    with pytest.raises(BenchError, match="far enough"):
        read_bench(str(bench)).drivers[0].port(Site("oceanbattle"), "console").hello()
    assert at_opening == {lines}
