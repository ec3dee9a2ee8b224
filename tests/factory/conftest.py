import time
from contextlib import ExitStack
from textwrap import dedent

import pytest

from rig.factory.plan import read_plan
from rig.factory.records.store import Store
from rig.factory.station.settings import Settings
from rig.factory.station.slot import Slot
from rig.harness.target import Target


@pytest.fixture
def store(tmp_path):
    with Store(tmp_path / "records.db") as opened:
        yield opened


@pytest.fixture
def write_plan(tmp_path):
    """A plan with only the user's own steps, which needs no bench."""

    def write(code, rest="steps: {}"):
        (tmp_path / "steps.py").write_text("import os, pathlib, signal, time, pytest\n" + dedent(code))
        (tmp_path / "plan.yaml").write_text("product: oceanbattle\nversion: 3\nsuites: [steps.py]\n" + dedent(rest))
        return tmp_path / "plan.yaml"

    return write


@pytest.fixture
def open_slots(store):
    with ExitStack() as stack:

        def open_(plan, settings=None, attended=True, variant="", **target):
            settings = settings or Settings(name="line", slots={"1": "emulated"})
            slots = [
                Slot(n, settings, read_plan(plan, variant), store, Target(**target), attended=attended)
                for n in settings.slots
            ]
            for slot in slots:
                stack.callback(slot.close)
                slot.worker.prepare()
            return slots

        yield open_


@pytest.fixture
def run_unit():
    def run(slot, serial):
        test = slot.start(serial)
        assert test.over.wait(120)
        return test.record

    return run


@pytest.fixture
def eventually():
    def wait(holds):
        deadline = time.monotonic() + 120
        while not (found := holds()):
            assert time.monotonic() < deadline
            time.sleep(0.01)
        return found

    return wait
