from contextlib import closing, contextmanager
from dataclasses import replace

import pytest

from rig.bench import open_bench
from rig.core.errors import BenchError, UnsupportedError
from rig.core.events import Death, Observation, Press, Turn
from rig.core.layer import Layer
from rig.factory.inspection import Inspector, checks_for
from rig.products.oceanbattle.face import FACE
from tests.support.inspection_trials import Line

LINE, TALKING = Line(), Line("advanced-mission")


@contextmanager
def bench_with(*faults, name="sensed"):
    with closing(open_bench(name, "oceanbattle", FACE, 2, faults=faults, inspecting=True)) as bench:
        yield bench


def test_a_good_unit_gives_every_reading_in_time():
    with bench_with(name="emulated") as bench:
        inspector = Inspector(bench, FACE, linked=True)
        for check in checks_for(FACE, linked=True):
            result = inspector.run(check.name)
            assert (set(result.values), result.defects) == ({reading.name for reading in check.readings}, [])
        assert inspector.elapsed < 20_000
        assert [identity.model for identity in inspector.instruments.values()] == ["DP832", "34461A"]


@pytest.mark.parametrize("seed", range(len(LINE.unit_faults)), ids=[kind.name for kind in LINE.unit_faults])
def test_each_fault_is_caught_and_located(seed):
    assert LINE.faulty_unit(seed) is None


@pytest.mark.parametrize("kind", LINE.bench_faults, ids=lambda kind: kind.name)
def test_trouble_with_the_bench_is_never_the_units(kind):
    check = {"camera": "lights", "microphone": "speaker", "cable": "dial", "instruments": "supply current"}[kind.part]
    found = LINE.inspect(1, kind.name, only=[check])
    assert found == [] if kind.name == "noisy-cable" else isinstance(found, BenchError)


@pytest.mark.parametrize("seed", range(3))
def test_an_exposure_that_is_off_from_the_start_is_not_the_units_fault(seed):
    assert isinstance(LINE.inspect(seed, "saturated-camera:0@0.12", only=["lights"]), BenchError)


def test_a_colour_that_is_dead_on_every_key_is_the_units_fault():
    found = LINE.inspect(0, *(f"dead-row:{row}/blue" for row in "ABCDEFGHIJKL"), only=["lights"])
    assert {defect.die for defect in found} == {"blue"}


def test_the_talking_console_is_inspected_by_its_face():
    assert TALKING.checks == ["supply current", "keys", "speaker", "clock"]
    assert TALKING.good_unit(0) is None
    assert [TALKING.faulty_unit(seed) for seed in range(len(TALKING.unit_faults))] == [None] * len(TALKING.unit_faults)


@pytest.mark.parametrize(
    ("fault", "check", "limits"),
    [
        ("dim-led:C7@0.5", "lights", {"dimmest die": (30, None)}),
        ("quiet-speaker", "speaker", {"speaker level": (-15, 4)}),
        ("bouncing-key:C7", "keys", {"longest bounce": (None, 30)}),
    ],
)
def test_a_plans_limits_are_the_thresholds(fault, check, limits):
    with bench_with(fault) as bench:
        assert Inspector(bench, FACE, linked=True).run(check).defects
        assert Inspector(bench, FACE, linked=True, limits=limits).run(check).defects == []


def test_a_part_with_no_sensor_is_not_passed():
    with closing(open_bench("emulated", "oceanbattle", FACE, 1)) as bench:
        inspector = Inspector(bench, FACE, linked=True)
        for check in ("supply current", "lights", "screen", "speaker", "clock"):
            with pytest.raises(UnsupportedError):
                inspector.run(check)


class Dying(Layer):
    unit = 0

    def run(self, until):
        return [*self.inner.run(until), Observation(self.now, 0, self.unit, "death", Death("it crashed"))]


def test_the_units_death_fails_it_and_the_peers_does_not():
    with bench_with() as inner:
        bench = Dying(inner)
        assert [defect.kind for defect in Inspector(bench, FACE, linked=True).run("link").defects] == ["died"]
        bench.unit = 1
        with pytest.raises(BenchError, match="other end"):
            Inspector(bench, FACE, linked=True).run("link")


class Crossed(Layer):
    def act(self, unit, action):
        if isinstance(action, Press):
            action = replace(action, key={3: 4, 4: 3}.get(action.key, action.key))
        self.inner.act(unit, action)

    def run(self, until):
        return [
            event._replace(action=replace(event.action, key=7 - event.action.key))
            if getattr(getattr(event, "action", None), "key", None) in (3, 4)
            else event
            for event in self.inner.run(until)
        ]


def test_two_keys_that_are_swapped():
    with bench_with() as bench:
        defects = Inspector(Crossed(bench), FACE, linked=True).run("keys").defects
    assert [(defect.kind, *defect.places) for defect in defects] == [("crossed", "A4"), ("crossed", "A5")]


class Person(Layer):
    """A bench with no actuator, and the operator at it. It makes one move in each glance of the rig's."""

    def __init__(self, inner, *, idle=False, sure=True):
        super().__init__(inner)
        self.idle, self.sure, self.questions, self.moves, self.text = idle, sure, [], [], ""

    @property
    def info(self):
        return replace(self.inner.info, capabilities=self.inner.info.capabilities - {"switches"})

    def guide(self, text, keys):
        if text != self.text and not self.idle:
            turns = [Turn(-1 if "anti" in text else 1, switch=True)] * 10 * ("dial" in text)
            self.moves = turns + [Press(key, 60, switch=True) for key in keys]
        self.text = text

    def confirm(self, question):
        self.questions.append(question)
        return self.sure

    def run(self, until):
        if self.moves and until - self.now >= 100:
            self.inner.act(0, self.moves.pop())
        return self.inner.run(until)


@pytest.mark.parametrize(
    ("faults", "check", "found"),
    [
        ([], "keys", []),
        ([], "dial", []),
        (["dead-key:C7"], "keys", [("dead", "C7")]),
        (["stuck-key:B2"], "keys", [("stuck", "B2")]),
        (["reversed-dial"], "dial", [("reversed",)]),
        (["skipping-dial"], "dial", [("skipping",)]),
    ],
)
def test_an_operator_works_the_switches(faults, check, found):
    with bench_with(*faults) as bench:
        person = Person(bench)
        defects = Inspector(person, FACE, linked=True, operator=person).run(check).defects
    assert [(defect.kind, *defect.places) for defect in defects] == found
    assert (len(person.questions), person.text) == (len(found), "")


@pytest.mark.parametrize("check", ["keys", "dial"])
def test_an_operator_who_walks_away_fails_no_unit(check):
    with bench_with() as bench:
        person = Person(bench, idle=True, sure=False)
        with pytest.raises(BenchError, match="operator"):
            Inspector(person, FACE, linked=True, operator=person).run(check)
        with pytest.raises(UnsupportedError, match="no operator"):
            Inspector(person, FACE, linked=True).run(check)


def test_a_screen_that_is_mostly_dim_is_not_taken_for_typical():
    (defect,) = LINE.inspect(6, "dead-screen:1-8/10-31@0.45", only=["screen"])
    assert "lines 1–8, characters 10–31" in defect.text
