"""Under any order of scans, stops and restarts, a record's serial number is that of the unit that was measured.

The operator is careful in one way only: a unit goes into the slot that the page names. The worker is a stand-in, which
measures whatever lies on its own bench and ends when the test says.
"""

import queue
import random
import threading
from collections import Counter

import pytest

from rig.factory.plan import read_plan
from rig.factory.records.results import Limits, Measurement, Outcome, Try
from rig.factory.station.dispatcher import Dispatcher
from rig.factory.station.operator import look_at
from rig.factory.station.settings import Settings
from rig.factory.station.slot import Slot
from rig.harness.target import Target

SETTINGS = Settings(name="line", slots={name: f"bench {name}" for name in "123"}, retests=4, stop_after_errors=2)
CODES = ("SLOT:1", "SLOT:2", "SLOT:3", "CMD:RESUME", "CMD:SHIFT", "LOT:A", "LOT:B", "CMD:YES", "not a unit")


class BenchWorker:
    steps, label = ("unit",), "plan 1"

    def __init__(self, lying):
        self.endings, self.began, self._lying = queue.SimpleQueue(), threading.Semaphore(0), lying

    def test(self, progress, serial, target, *_):
        self.began.release()
        ended = self.endings.get()
        found = self._lying[target["bench"]]
        progress.add("unit", Try(ended, (Measurement("unit", found, "", Limits(equals=found)),)))

    def stop(self, progress, why):
        self.endings.put(Outcome.ABORTED)

    def prepare(self):
        pass

    close = prepare


class Shift:
    def __init__(self, plan, store, chance):
        self._plan, self._store, self._chance = plan, store, chance
        self.lying, self.last_scanned, self.desk = {}, "U0", None
        self.restart()

    def restart(self):
        self.close()
        slots = [Slot(name, SETTINGS, self._plan, self._store, Target(), attended=True) for name in SETTINGS.slots]
        for slot in slots:
            slot.worker = BenchWorker(self.lying)
        self.desk = Dispatcher(SETTINGS, self._store, slots)

    def close(self):
        for slot in self.desk.slots.values() if self.desk else ():
            slot.close()

    def page(self):
        views = [look_at(slot) for slot in self.desk.slots.values()]
        return self.desk.slot.name, self.desk.lot, [(view.state, id(view.test)) for view in views]

    def scan(self, text):
        before = self.page()
        refused = self.desk.scan(text).refused
        assert not refused or self.page() == before
        return refused

    def scan_a_unit(self):
        serial = self.last_scanned = self._chance.choice([self.last_scanned, f"U{self._chance.randrange(12)}"])
        slot, busy = self.desk.slot, [f"bench {each.name}" for each in self._busy()]
        if not slot.busy and serial not in map(self.lying.get, busy):
            self.lying.update({bench: "nothing" for bench, unit in self.lying.items() if unit == serial})
            self.lying[f"bench {slot.name}"] = serial
        if not self.scan(serial):
            [started] = [each for each in self._busy() if each.test.setup.serial == serial]
            assert started.worker.began.acquire(timeout=120)

    def scan_a_code(self):
        self.scan(self._chance.choice(CODES))

    def end_a_test(self):
        if busy := self._busy():
            slot, ending = self._chance.choice(busy), self._chance.choice(["PASS", "FAIL", "ERROR", "ERROR", "stop"])
            if ending == "stop":
                self.scan(f"CMD:STOP:{slot.name}")
            else:
                slot.worker.endings.put(ending)
            assert slot.test.over.wait(120)

    def _busy(self):
        return [slot for slot in self.desk.slots.values() if slot.busy]


@pytest.mark.parametrize("seed", range(4))
def test_each_record_is_of_the_unit_that_was_measured(plan_file, store, seed):
    chance = random.Random(seed)
    shift = Shift(read_plan(plan_file), store, chance)
    acts = {shift.scan_a_unit: 20, shift.end_a_test: 12, shift.scan_a_code: 8, shift.restart: 1}
    try:
        for act in chance.choices(list(acts), list(acts.values()), k=400):
            act()
    finally:
        shift.close()
    records = list(store.records())
    assert [each.steps[0].tries[0].measurements[0].value for each in records] == [each.serial for each in records]
    assert min(Counter(each.outcome for each in records)[name] for name in ("PASS", "FAIL", "ERROR", "ABORTED")) >= 5
