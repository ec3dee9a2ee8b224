"""What `rig accept` and `rig station` share: their flags, and checking all that they name before a unit is touched."""

import argparse
from dataclasses import replace
from importlib.util import find_spec
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from rig.bench import prepare
from rig.cli._options import add_target, load_product, target
from rig.cli._stored import add_store_option
from rig.core.errors import InputError, require_extra
from rig.factory.evidence.folder import KEEP
from rig.factory.own_plan import own_plan
from rig.factory.plan import Plan, read_plan
from rig.factory.station.settings import Settings, read_settings
from rig.files.words import fold
from rig.firmware.build import building_once
from rig.harness.product import DEFAULT, Product
from rig.harness.target import Target

if TYPE_CHECKING:
    from rig.factory.records.store import Store

DEFAULT_BENCH = "sensed"


class LineSetup(NamedTuple):
    settings: Settings
    plan: Plan
    product: Product
    target: Target


def add_line(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("--product", metavar="NAME", help=f"the product under test (default: the plan's, or {DEFAULT})")
    add_target(parser, "profile", "manual-only", "firmware", "fault", "seed")
    place = parser.add_mutually_exclusive_group().add_argument
    place("--bench", metavar="FILE|NAME", help=f"a bench file (default: {DEFAULT_BENCH}, emulated with every sensor)")
    place("--station", metavar="FILE", help="a station file: its slots, rules and checks of itself")
    add("--plan", metavar="FILE", type=Path, help="the steps and their limits (default: the product's own)")
    add("--variant", metavar="NAME", help="whose limits apply (default: the first in the plan)")
    add("--operator", metavar="NAME", default="")
    add("--lot", default="")
    add("--evidence", choices=KEEP, help="which tests leave their frames and sound on disk (default: failures)")
    add_store_option(parser)


def read_line(arguments: argparse.Namespace) -> LineSetup:
    """Flags come before the station file."""
    for module in ("sqlalchemy", "filelock"):
        if find_spec(module) is None:  # importing them can wait until the worker has been started
            require_extra(module, "factory")
    if arguments.station:
        settings = read_settings(arguments.station)
    else:
        settings = Settings(slots={"1": arguments.bench or DEFAULT_BENCH})
    if arguments.evidence:
        settings = replace(settings, evidence=replace(settings.evidence, keep=arguments.evidence))
    variant, path = arguments.variant or settings.variant, arguments.plan or settings.plan
    plan = read_plan(path, variant) if path else None
    name = arguments.product or settings.product or (plan.product if plan else DEFAULT)
    chosen = replace(target(arguments), product=name)
    product = load_product(chosen)
    plan = plan or read_plan(own_plan(product), variant)
    if fold(plan.product) != fold(product.name):
        raise InputError(f"this plan is for {plan.product}, not {product.name}", plan.path)
    return LineSetup(settings, replace(plan, product=product.name), product, chosen)


@building_once()
def check_benches(line: LineSetup) -> None:
    """Say now what is wrong with a bench file, a fault or the firmware, and not in a unit's record."""
    settings, plan, product, chosen = line
    firmware, real = Path(chosen.firmware) if chosen.firmware else None, []
    for bench in settings.slots.values():
        for extra in ([], *([fault] for fault in settings.emulated_faults.values())):
            faults = [*chosen.faults, *extra]
            file = prepare(bench, product.name, firmware, face=product.face, faults=faults, inspecting=True)
        if not file.private and file.path in real:
            raise InputError("two slots cannot share one real bench", file.path)
        real.append(file.path)
        if (flash := plan.step("flash")).image and not flash.waived:
            file.drivers[0].check_flashable(flash.image)


def create_store(arguments: argparse.Namespace) -> "Store":
    from rig.factory.records.store import Store

    return Store(arguments.db)
