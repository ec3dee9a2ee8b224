"""Flashing a unit, and giving it its serial number and calibration."""

import json
import sys
import zlib
from contextlib import closing

import pytest

from rig.core.errors import InputError
from rig.factory.plan import parse_plan
from rig.factory.station.settings import Settings
from rig.firmware.build import build_for_host
from tests.support.pty_console import PtyConsole

STEPS = """
def test_trim(provision, unit):
    provision.write("note", "50% <µ>; x*y")
    assert provision.send("NONSENSE" if unit.serial == "TYPO" else "PING") == "PONG"
    if unit.serial == "RENAMED":
        provision.write("serial", "OTHER")
    for number in range(20 * (unit.serial == "FULL")):
        provision.write(f"cell{number}", number)
"""
PLAN = """
steps:
  serial number: {}
  calibration: {write: {gain: 1.020}}
  commands: {send: {PING: PONG}}
"""


def with_standard(plan):
    plan.write_text(plan.read_text().replace("[steps.py]", "[standard, steps.py]"))
    return plan


def readings(record):
    return {each.name: each.value for step in record.steps for attempt in step.tries for each in attempt.measurements}


def test_values_are_written_and_read_back(write_plan, open_slots, run_unit):
    [slot] = open_slots(with_standard(write_plan(STEPS, PLAN)))
    good, typo, renamed, full = (run_unit(slot, serial) for serial in ("OB-1", "TYPO", "RENAMED", "FULL"))
    assert [each.outcome for each in (good, typo, renamed, full)] == ["PASS", "ERROR", "ERROR", "FAIL"]
    stored = {"stored serial": "OB-1", "stored gain": "1.020", "reply to PING": "PONG", "stored note": "50% <µ>; x*y"}
    assert readings(good) == stored
    assert 'did not take the command "NONSENSE"' in typo.troubles[0]
    assert '"OTHER"' in renamed.trouble
    assert {(each.part, each.kind) for each in full.failures} == {
        ("memory", "memory.refused"),
        ("memory", "limits.equals"),
    }


def rewriting(old, new):
    """As a unit would that is faulty, or older: its replies still pass their check."""

    def rewrite(data):
        if old not in data:
            return data
        line = data[:-10].replace(old, new)
        return b"%s*%08X\n" % (line, zlib.crc32(line))

    return rewrite


@pytest.fixture
def on_a_port(tmp_path):
    """A unit that outlives each test of it, with a flasher that leaves a mark."""
    build = build_for_host("oceanbattle")
    with closing(PtyConsole(build.program)) as console:
        flasher = [sys.executable, "-c", "import sys; open(sys.argv[1] + '.log', 'a').write('x')", "{image}"]
        unit = {"driver": "serial", "port": console.device, "flash": {"command": flasher}}
        (tmp_path / "bench.yaml").write_text(f"clock: virtual\nunits: [{json.dumps(unit)}]")
        (tmp_path / "image.bin").write_bytes(f"RIG_BUILD_ID={build.id}\0".encode())
        yield console, Settings(slots={"1": str(tmp_path / "bench.yaml")})


def test_a_unit_is_flashed_and_keeps_its_number(write_plan, open_slots, on_a_port, run_unit, tmp_path):
    console, settings = on_a_port
    plan = write_plan(STEPS, "steps:\n  flash: {image: image.bin}\n  serial number: {}")
    [slot] = open_slots(with_standard(plan), settings)
    first, other, again = (run_unit(slot, serial) for serial in ("OB-1", "OB-2", "OB-1"))
    assert [each.outcome for each in (first, other, again)] == ["PASS", "REFUSED", "PASS"]
    assert other.refusal == 'the unit\'s own serial number is "OB-1", but OB-2 was scanned'
    assert (tmp_path / "image.bin.log").read_text() == "xx"  # the refused unit was left as it was

    console.outward = rewriting(first.firmware.encode(), b"stale")
    assert str(run_unit(slot, "OB-1").failures[0]).startswith('firmware: flashed build was "stale"')
    console.outward = rewriting(b"50%25", b"51%25")
    assert [each.part for each in run_unit(slot, "OB-1").failures] == ["memory"]
    console.outward = bytes
    (tmp_path / "image.bin.log").unlink()
    (tmp_path / "image.bin.log").mkdir()  # which makes the flasher fail
    broken = run_unit(slot, "OB-1")
    assert (broken.outcome, "ended with status 1" in broken.troubles[0]) == ("ERROR", True)
    (tmp_path / "image.bin.log").rmdir()
    (tmp_path / "image.bin").write_bytes((tmp_path / "image.bin").read_bytes() + b"more")
    assert "image.bin has been edited" in run_unit(slot, "OB-1").trouble


def test_any_plan_heeds_a_stored_number_and_an_older_port_still_works(write_plan, open_slots, on_a_port, run_unit):
    console, settings = on_a_port
    code = "def test_a(bench, unit, request):\n    assert bench\n"
    code += "    if unit.serial == 'NAME': request.getfixturevalue('provision').write('serial', 'NAME')"
    [slot] = open_slots(write_plan(code), settings)
    assert [run_unit(slot, serial).outcome for serial in ("OB-1", "NAME", "OB-1")] == ["PASS", "PASS", "REFUSED"]
    console.outward = rewriting(b",store,call", b"")
    assert run_unit(slot, "OB-1").outcome == "PASS"
    assert "needs the feature store" in run_unit(slot, "NAME").trouble


@pytest.mark.parametrize(
    ("steps", "error"),
    [
        ("flash: {image: gone.bin}", ':3: there is no file "gone.bin"'),
        ("flash: {image: blank.bin}", ":3: this image holds no build id"),
        ("keys: {}, flash: {image: image.bin}", ":3: flash must be the first step"),
        ("keys: {image: image.bin}", ':3: unknown key "image"'),
        ("calibration: {write: {my gain: 1}}", ":3: 'my gain' cannot name a stored value"),
        (f"commands: {{send: {{{'X' * 65}: OK}}}}", ":3: the test port carries a text of 1 to 64 bytes"),
    ],
)
def test_a_mistake_in_the_plan_is_named(tmp_path, steps, error):
    (tmp_path / "blank.bin").write_bytes(b"\xff")
    (tmp_path / "image.bin").write_bytes(b"RIG_BUILD_ID=1.0\0")
    with pytest.raises(InputError, match=error):
        parse_plan(f"product: p\nversion: 1\nsteps: {{{steps}}}", tmp_path / "plan.yaml")


def test_a_step_with_nothing_to_do_is_refused(write_plan, open_slots):
    with pytest.raises(InputError, match='the standard step calibration needs "write"'):
        open_slots(with_standard(write_plan(STEPS, "steps: {calibration: {}}")))
