"""However a test ends, the supply goes off."""

from contextlib import closing

import pytest

from rig.factory.station.settings import Settings
from rig.factory.worker import process
from rig.firmware.build import build_for_host
from rig.sensors.power.emulation import EmulatedSupply
from tests.support.pty_console import PtyConsole

STEPS = """
def mark(name):
    pathlib.Path(__file__).with_name(name).touch()

@pytest.fixture(scope="session")
def jig(bench, unit):
    yield
    if unit.serial == "TEARDOWN-HANGS":
        mark(unit.serial)
        time.sleep(600)

def test_a(jig, bench, unit):
    assert bench.kits[0].feed.supply.read().amps
    if unit.serial == "KILLED":
        os.kill(os.getpid(), signal.SIGKILL)
    if unit.serial == "FROZEN":
        mark(unit.serial)
        os.kill(os.getpid(), signal.SIGSTOP)
"""


@pytest.fixture
def powered(tmp_path, write_plan, open_slots):
    with (
        closing(PtyConsole(build_for_host("oceanbattle").program)) as console,
        EmulatedSupply("rigol-dp832", lambda: 0.06) as supply,
    ):
        (tmp_path / "bench.yaml").write_text(
            f"clock: virtual\nunits: [{{driver: serial, port: {console.device}}}]\nsensors:\n"
            f"  supply: {{model: rigol-dp832, address: '{supply.address}', volts: 5, limit: 1, timeout: 60 s}}"
        )
        [slot] = open_slots(write_plan(STEPS), Settings(slots={"1": str(tmp_path / "bench.yaml")}))
        yield slot, supply


def test_the_station_switches_off_after_a_worker_that_could_not(powered, run_unit, eventually, tmp_path, monkeypatch):
    slot, supply = powered
    record = run_unit(slot, "KILLED")
    assert (record.outcome, supply.amps()) == ("ERROR", 0)
    assert record.trouble == "the test's process died; the supply has been switched off"

    monkeypatch.setattr(process, "GRACE_S", 0.1)
    test = slot.start("FROZEN", last=True)
    eventually((tmp_path / "FROZEN").exists)
    assert supply.amps()
    slot.stop("enough")
    assert test.over.wait(120)
    assert (test.record.outcome, supply.amps()) == ("ABORTED", 0)


def test_a_teardown_that_hangs_does_not_keep_the_power_on(powered, eventually, tmp_path, monkeypatch):
    slot, supply = powered
    monkeypatch.setattr(process, "GRACE_S", 600)
    test = slot.start("TEARDOWN-HANGS", last=True)
    eventually((tmp_path / "TEARDOWN-HANGS").exists)
    assert supply.amps()
    slot.stop("enough")
    eventually(lambda: not supply.amps())
    assert not test.over.is_set()  # so it was the worker that switched off
    slot.worker._kill()
    assert test.over.wait(120)
    assert test.record.outcome == "ABORTED"
