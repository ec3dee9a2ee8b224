"""The standard steps of a factory test. A product's plan, in fixtures/plans, picks among them and gives the limits."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from importlib import import_module

import pytest

from rig.core.bench import Bench
from rig.core.errors import BenchError
from rig.factory.inspection import Inspector
from rig.factory.messages import Message
from rig.factory.plan import Plan
from rig.factory.worker.fixtures import Measure, Operator
from rig.factory.worker.plugin import Unit
from rig.harness.product import Product
from rig.harness.stand import Stand

Inspect = Callable[[str], None]
_PARTS = {"lights": "LED", "keys": "key", "supply current": "supply"}

# These take seconds to import, which is better spent before the scan. A bench with no such sensor needs no extra.
for _module in ("rig.sensors.camera.analysis.inspection", "rig.sensors.audio.analysis", "scipy.signal", "pyvisa_py"):
    with suppress(ImportError):
        import_module(_module)


def test_firmware(bench: Bench, measure: Measure) -> None:
    build = bench.info.builds[0]
    measure.note("firmware build", build)
    if build == "unknown":
        measure.fault("firmware", Message("firmware.unnamed"))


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


def test_link(inspect: Inspect) -> None:
    inspect("link")


def test_short_game(product: Product, stand: Stand, measure: Measure) -> None:
    product.short_game(stand)
    stand.finish()
    if not (checks := sum(stand.checks.values())):
        raise BenchError("the oracle checked nothing")
    measure.note("rule checks", checks)
    measure.note("game time", stand.bench.now / 1000, "s")


class Guide:
    """The inspection counts keys, and the page names them."""

    def __init__(self, operator: Operator, product: Product) -> None:
        self._operator, self._keys = operator, product.face.keys

    def guide(self, text: str, keys: frozenset[int]) -> None:
        self._operator.show(text, [self._keys[number].name for number in sorted(keys)])

    def confirm(self, question: str) -> bool:
        return self._operator.ask(question)


@pytest.fixture(scope="session")
def inspector(bench: Bench, product: Product, plan: Plan, operator: Operator, unit: Unit) -> Iterator[Inspector]:
    """The plan's limits are also the thresholds by which it locates a defect."""
    declared = [each for step in plan.steps.values() for each in step.limits.values()]
    by_hand = operator.present and "switches" not in bench.info.capabilities
    made = Inspector(
        bench,
        product.face,
        linked=product.units > 1,
        limits={each.name: (each.limits.low, each.limits.high) for each in declared},
        operator=Guide(operator, product) if by_hand else None,
    )
    yield made
    unit.inspection = made.events
    unit.instruments += [(role, str(identity)) for role, identity in made.instruments.items()]


@pytest.fixture
def inspect(inspector: Inspector, measure: Measure) -> Inspect:
    def run(check: str) -> None:
        result = inspector.run(check)
        for defect in result.defects:
            part = _PARTS.get(defect.part, defect.part)
            for place in defect.places or ("",):
                measure.fault(part, defect.message or defect.text, place)
        for name, value in result.values.items():
            measure(name, round(value, 3))

    return run
