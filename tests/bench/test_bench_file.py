from importlib.metadata import EntryPoint, EntryPoints

import pytest

from rig.bench import file, open_bench, prepare
from rig.bench.file import read_bench
from rig.core.bundled import FIXTURES
from rig.core.errors import BenchError, InputError, UnsupportedError
from rig.drivers.driver import Driver
from rig.drivers.port import Port
from rig.harness.session import require
from tests.support.units import Fake


class Greeter(Driver):
    settings = ("greeting",)

    def __init__(self, entry, fields):
        super().__init__(entry, fields)
        self.greeting = fields["greeting"].text().encode()

    def port(self, site, name):
        return Port(Fake(lambda body: self.greeting), name)


@pytest.fixture
def greeting(monkeypatch, bench_file):
    """A bench whose unit has a plug-in for its driver."""
    points = EntryPoints([EntryPoint("greeter", f"{__name__}:Greeter", file.GROUP)])
    monkeypatch.setattr(file, "entry_points", lambda group: points.select(group=group))
    return lambda text: bench_file(f"units: [{{driver: greeter, greeting: '{text}'}}]")


@pytest.mark.parametrize("path", sorted((FIXTURES / "benches").glob("*.yaml")), ids=lambda path: path.stem)
def test_each_shipped_bench_is_found_by_name(path):
    assert read_bench(path.stem.upper()).path == path


@pytest.mark.parametrize(
    ("text", "virtual", "tunnel"),
    [
        ("units: [{driver: qemu}]", True, True),
        ("clock: real\nunits: [{driver: QEMU}]", False, False),
        ("clock: real\nunits: [{driver: process}]", False, True),
        ("units: [{driver: serial, port: COM3}]", False, False),
        ("units: [{driver: serial, port: COM3}, {driver: qemu}]", False, True),
    ],
)
def test_the_clock_and_the_link_default_to_what_the_units_can_do(bench_file, text, virtual, tunnel):
    bench = read_bench(bench_file(text))
    assert (bench.virtual, bench.tunnel) == (virtual, tunnel)


@pytest.mark.parametrize(
    ("text", "line", "cause"),
    [
        ("format: 2\nfuture: 1", 1, "update the rig"),
        ("units: []", 1, "one or two units"),
        ("units:\n- port: x", 2, '"driver" is missing'),
        ("units:\n- driver: serail", 2, 'did you mean "serial"'),
        ("units:\n- driver: process\n  baud: 9600", 3, 'unknown key "baud"'),
        ("units:\n- driver: serial", 2, "give either"),
        ("units:\n- driver: serial\n  usb: 483:5740", 3, "such as 0483:5740"),
        ("units:\n- driver: serial\n  port: spy://x", 3, "socket://HOST:PORT"),
        ("units:\n- driver: serial\n  port: socket://127.0.0.1:99999", 3, "socket://HOST:PORT"),
        ("units:\n- driver: serial\n  port: x\n  flash: {command: load it}", 4, "needs {image}"),
        ("units:\n- driver: qemu\n  image: none.elf", 3, "no file"),
        ("units:\n- driver: qemu\n  machine: virt", 2, 'needs an "image"'),
        ("units:\n- driver: process\n  command: []", 3, "empty"),
        ("units:\n- driver: serial\n  usb: 0483:5740\n  emulated: yes", 4, "is real"),
        ("link: wire\nunits: [{driver: qemu}]", 1, "needs link: tunnel"),
        ("units: [{driver: qemu}]\nuncertainty: 1 s", 2, "to 100 ms"),
    ],
)
def test_a_mistake_is_named_with_its_line(bench_file, text, line, cause):
    with pytest.raises(InputError) as error:
        read_bench(bench_file(text))
    assert error.value.line == line
    assert cause in str(error.value)


def test_an_unknown_name_gets_the_nearest():
    with pytest.raises(InputError, match='did you mean "emulated"'):
        read_bench("emulted")


def test_firmware_is_not_silently_ignored_on_real_units(tmp_path):
    with pytest.raises(InputError, match="rig flash"):
        prepare("usb", "oceanbattle", tmp_path)


def test_firmware_is_not_silently_ignored_beside_an_image(tmp_path, bench_file):
    with pytest.raises(InputError, match="--firmware"):
        prepare(bench_file("units: [{driver: qemu, image: bench.yaml}]"), "oceanbattle", tmp_path)


def test_a_test_that_needs_more_than_the_bench_has_is_not_run(greeting, product):
    bench = open_bench(greeting("OK 1 oceanbattle b7 145 144 real"), product.name, product.face, 2)
    assert (bench.info.builds, bench.info.emulated) == (("b7",), False)
    with pytest.raises(UnsupportedError, match="needs 2 units"):
        require(bench, units=2)
    with pytest.raises(UnsupportedError, match="virtual clock"):
        require(bench, "virtual")


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("OK 1 toaster b7 145 144 real", "runs toaster, not oceanbattle"),
        ("OK 1 oceanbattle b7 144 144 real", "144 keys"),
        ("OK 1 oceanbattle b7 145 100 real", "100 lights"),
        ("OK 1 oceanbattle b7 145 144 virtual", "the feature real"),
    ],
)
def test_the_greeting_is_held_against_the_product(greeting, product, text, cause):
    with pytest.raises(BenchError, match=cause):
        open_bench(greeting(text), product.name, product.face, 1)
