"""Every Python example in the docs of the first release, and every name in its reference, against today's code.

examples-0.1/ is never edited. An example is named by its page and its place there. A line of names.txt is a module, a
name in it, and that name's members.
"""

import os
import sys
from importlib import import_module
from pathlib import Path
from types import ModuleType

import pytest

from rig.core.bundled import FIRMWARE
from tests.support.plugins import install_entry_points

EXAMPLES = Path(__file__).with_name("examples-0.1")
VICTORY_AT_SEA = Path(__file__).parents[2] / "examples" / "victory-at-sea"
COMMANDS = (
    "matrix compare merge run explore init play replay referee doctor flash faults calibrate audio accept station "
    "records stats mutate"
)
OPTIONS = "product profile bench firmware fault clip seed out trace"


def example(*names):
    return "\n\n".join((EXAMPLES / f"{name}.txt").read_text(encoding="utf-8") for name in names)


def run(code):
    scope = {"__name__": "example"}
    exec(code, scope)
    return scope


def test_every_example_is_run():
    assert [path.stem for path in EXAMPLES.iterdir() if f'"{path.stem}"' not in Path(__file__).read_text()] == []


def test_every_released_name_is_there():
    missing = []
    for module, name, *members in map(str.split, example("names").splitlines()):
        if (found := getattr(import_module(module), name, missing)) is missing:
            missing.append(f"{module}.{name}")
            continue
        declared = {each for kind in getattr(found, "__mro__", ()) for each in vars(kind).get("__annotations__", ())}
        missing += [f"{module}.{name}.{each}" for each in members if not hasattr(found, each) and each not in declared]
    assert missing == []


def test_every_released_command_and_option_is_there(rig, own_pytest, tmp_path):
    assert [name for name in COMMANDS.split() if rig(name, "--help").status] == []
    known = own_pytest(tmp_path, "--help").out
    assert [name for name in OPTIONS.split() if f"--rig-{name}" not in known] == []


@pytest.mark.parametrize(
    ("name", "printed"),
    [
        ("reference-1", ""),  # it asserts for itself
        ("camera-1", "C7: the blue die is dead"),
        ("sensors-1", "C7: the red die is dim"),
        ("instruments-1", "RIGOL TECHNOLOGIES,DP832"),
    ],
)
def test_a_script(name, printed, capsys):
    run(example(name))
    assert printed in capsys.readouterr().out


def test_power_goes_off_before_the_record_is_saved():
    setting = """
from types import SimpleNamespace
from rig.core.instruments import powered
from rig.core.signals import always
done = []
supply = SimpleNamespace(on=lambda *_: done.append("on"), off=lambda: done.append("off"))
save_record, test_the_unit = lambda: done.append("saved"), lambda: done.append("tested")
"""
    assert run(setting + example("instruments-2"))["done"] == ["on", "tested", "off", "saved"]


@pytest.mark.parametrize(
    ("names", "product", "count"),
    [
        (["pytest-1"], "oceanbattle", 3),
        (["readme-1"], "oceanbattle", 1),
        (["advanced-mission-1"], "advanced-mission", 1),
    ],
)
def test_a_users_tests(names, product, count, own_pytest, tmp_path):
    (tmp_path / "test_own.py").write_text(f"import pytest\n{example(*names)}", encoding="utf-8")
    done = own_pytest(tmp_path, f"--rig-product={product}")
    assert (done.status, f"{count} passed" in done.out) == (0, True), done.out


def test_factory_steps(rig, tmp_path):
    """With the page's plan, less its line that accepts only the firmware 1.10. Nobody is there to look at the case."""
    jig = """
import pytest, types
@pytest.fixture
def jig():
    return types.SimpleNamespace(volts=lambda: 3.0, milliamps=lambda: 13)
"""
    (tmp_path / "battery.py").write_text(jig + example("acceptance-1"), encoding="utf-8")
    (tmp_path / "plan.yaml").write_text(example("acceptance-plan").replace('equals: "1.10"', ""), encoding="utf-8")
    done = rig("accept", "SN1", "--plan", "plan.yaml", "--db", f"sqlite:///{tmp_path}/records.db", "--json")
    assert (done.status, "charge current" in done.out, "backup cell" in done.out) == (1, True, False), done


def test_a_referee():
    setting = f"""
import json
from pathlib import Path
from victory_at_sea.battle import Battle
from victory_at_sea.ships import RuleError
from victory_at_sea.tables import read_tables
TABLES = Path({str(VICTORY_AT_SEA)!r}, "sample", "made-up-tables.yaml")
battle = json.loads(TABLES.with_name("battles.jsonl").read_text().splitlines()[0])
"""
    scope = run(setting + example("add-a-product-1", "add-a-product-2"))
    scope["test_a_ship_cannot_stand_still"](scope["battle"])


def test_a_console(rig, copy_of, tmp_path, monkeypatch):
    firmware = copy_of(FIRMWARE)
    (firmware / "doorbell").mkdir(exist_ok=True)
    (firmware / "doorbell" / "doorbell.c").write_text(example("doorbell-c"))
    (tmp_path / "old_bell.py").write_text(example("add-a-product-3", "add-a-product-4", "add-a-product-5"))
    (tmp_path / "doorbell.yaml").write_text("response: 50 ms")
    (tmp_path / "ring.yaml").write_text("name: It rings\nsteps:\n  - visitor: press bell\n  - wait: 1 s\n")
    install_entry_points(tmp_path, monkeypatch, {"rig.products": {"doorbell": "old_bell:Doorbell"}})
    monkeypatch.setenv("PYTHONPATH", str(tmp_path), prepend=os.pathsep)
    for command in (["matrix"], ["run", "ring.yaml"]):
        done = rig(*command, "--product", "doorbell", "--firmware", firmware, "--out", "out")
        assert done.status == 0, done


def test_a_driver(rig, tmp_path, monkeypatch):
    setting = """
from rig.bench.driver import Driver
from rig.drivers.port import Port
from rig.drivers.process import ProcessTransport
from rig.firmware.build import build_for_host
BluetoothTransport = lambda address: ProcessTransport([build_for_host("oceanbattle", None).program])
"""
    monkeypatch.setitem(sys.modules, "old_driver", module := ModuleType("old_driver"))
    vars(module).update(run(setting + example("benches-1")))
    install_entry_points(tmp_path, monkeypatch, {"rig.drivers": {"bluetooth": "old_driver:Bluetooth"}})
    (tmp_path / "bench.yaml").write_text("clock: virtual\nunits: [{driver: bluetooth, address: 'AA:BB'}]")
    done = rig("doctor", "--bench", "bench.yaml")
    assert done.status == 0, done
