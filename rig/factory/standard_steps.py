"""The standard steps of a factory test. A product's plan, in fixtures/plans, picks among them and gives the limits.

PYTEST_DONT_REWRITE
"""

from collections.abc import Callable, Iterator
from typing import cast

import pytest

from rig.bench.memory import SERIAL
from rig.core.bench import Bench
from rig.core.errors import BenchError
from rig.core.measurements import Failure
from rig.factory.inspection import Inspector
from rig.factory.inspection.planned import planned_limits
from rig.factory.messages import Message
from rig.factory.worker.runner import StepRunner
from rig.firmware.image import build_id
from rig.harness.product import Product
from rig.harness.stand import Stand
from rig.plugin.measure import Measure
from rig.plugin.operator import Operator
from rig.plugin.provision import Provision
from rig.plugin.running import runner
from rig.plugin.unit import Unit

Inspect = Callable[[str], None]
_PARTS = {"lights": "LED", "keys": "key", "supply current": "supply"}


def test_flash(worker: StepRunner, measure: Measure) -> None:
    image = worker.plan.step("flash").image
    assert image
    measure.exactly("flashed build", worker.flashed_bench(image).info.builds[0], str(build_id(image)), "firmware")


def test_serial_number(unit: Unit, provision: Provision) -> None:
    provision.write(SERIAL, unit.serial)


def test_calibration(worker: StepRunner, provision: Provision) -> None:
    for name, text in worker.plan.step("calibration").write.items():
        provision.write(name, text)


def test_commands(worker: StepRunner, provision: Provision, measure: Measure) -> None:
    for command, expected in worker.plan.step("commands").send.items():
        measure.exactly(f"reply to {command}", provision.send(command), expected, "firmware")


def test_firmware(bench: Bench, measure: Measure) -> None:
    build = bench.info.builds[0]
    measure.note("firmware build", build)
    if build == "unknown":
        measure.add(Message("firmware.unnamed").failure("firmware"))


def test_supply_current(inspect: Inspect) -> None:
    inspect("supply current")


def test_lights(inspect: Inspect) -> None:
    inspect("lights")


def test_screen(inspect: Inspect) -> None:
    inspect("screen")


def test_keys(inspect: Inspect) -> None:
    inspect("keys")


def test_dial(inspect: Inspect) -> None:
    inspect("dial")


def test_speaker(inspect: Inspect) -> None:
    inspect("speaker")


def test_clock(inspect: Inspect) -> None:
    inspect("clock")


def test_link(inspect: Inspect, bench: Bench, worker: StepRunner) -> None:
    inspect("link")
    if "link-faults" in bench.info.capabilities and not bench.info.emulated:
        worker.unsensed.append("link connector (the bench carries the link through the test port)")


def test_short_game(product: Product, stand: Stand, measure: Measure) -> None:
    product.short_game(stand)
    stand.finish()
    if not (checks := sum(stand.checks.values())):
        raise BenchError("the oracle checked nothing")
    measure.note("rule checks", checks)
    measure.note("game time", stand.bench.now / 1000, "s")


class PageGuide:
    """The inspection counts keys, and the page names them."""

    def __init__(self, operator: Operator, product: Product) -> None:
        self._operator, self._keys = operator, product.face.keys

    def guide(self, text: str, keys: frozenset[int]) -> None:
        self._operator.show(text, [self._keys[number].name for number in sorted(keys)])

    def confirm(self, question: str) -> bool:
        return self._operator.ask(question)


@pytest.fixture(scope="session")
def worker(pytestconfig: pytest.Config) -> StepRunner:
    return cast(StepRunner, runner(pytestconfig))


@pytest.fixture(scope="session")
def inspector(bench: Bench, product: Product, worker: StepRunner) -> Iterator[Inspector]:
    """The limits in force are also the thresholds by which it locates a defect."""
    linked, limits = product.units > 1, planned_limits(worker.plan, product.face)
    guide = PageGuide(worker.operator, product) if worker.operator.present else None
    early = [name for name, step in worker.plan.steps.items() if worker.plan.side_by_side and not step.waived]
    made = Inspector(bench, product.face, linked=linked, limits=limits, operator=guide, early=early)
    worker.inspector = made
    yield made
    worker.inspection = made.events
    worker.unit.instruments += [(role, str(identity)) for role, identity in made.instruments.items()]


@pytest.fixture
def inspect(inspector: Inspector, measure: Measure) -> Inspect:
    def run(check: str) -> None:
        result = inspector.run(check)
        for defect in result.defects:
            part, message = _PARTS.get(defect.part, defect.part), defect.message
            for place in defect.places or ("",):
                measure.add(message.failure(part, place) if message else Failure(part, defect.text, place))
        for name, unit, low, high in inspector.readings(check):
            if name in result.values:
                planned = measure.planned.get(name)
                unit = "" if planned and not planned.unit else unit  # a plan may leave out the usual one
                measure(name, round(result.values[name], 3), unit, low=low, high=high, part=_PARTS.get(check, check))

    return run
