"""`rig flash`: load firmware into a unit, and verify the build id that it then reports."""

import argparse
import json
import sys
from contextlib import ExitStack
from pathlib import Path

from rig.bench.file import read_bench
from rig.bench.flashing import flash
from rig.bench.power import switch_on
from rig.cli._options import add_target, load_product, target
from rig.core.errors import ExitStatus, InputError
from rig.drivers.driver import Driver
from rig.firmware.image import build_id


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("image", type=Path, metavar="IMAGE", help="an ELF, Intel HEX or raw image")
    add_target(parser, "product", "bench")
    parser.add_argument("--unit", type=int, metavar="N", help="only this console, from 1 (default: all)")
    parser.add_argument("--build", metavar="ID", help="the id to expect (default: the one in the image)")
    parser.add_argument("--json", action="store_true", help="print one line of JSON for each unit")


def run(arguments: argparse.Namespace) -> ExitStatus:
    product, file = load_product(target(arguments)), read_bench(arguments.bench)
    in_image = build_id(arguments.image)
    if (expected := arguments.build or in_image) in (None, "unknown"):
        cause = "this image holds no build id to verify; compile the test port with RIG_BUILD_ID, or pass --build ID"
        raise InputError(cause, arguments.image)
    units = dict(enumerate(file.drivers[: product.units], 1))
    if arguments.unit is not None:
        if not 1 <= arguments.unit <= len(file.drivers):
            raise InputError(f"the bench {file.name} has no console {arguments.unit}; it has {len(file.drivers)}")
        units = {arguments.unit: file.drivers[arguments.unit - 1]}
    for driver in units.values():
        driver.check_flashable(arguments.image)

    with ExitStack() as stack:
        switch_on(file, product.face, stack)
        verified = [_load(arguments, number, driver, product.name, expected) for number, driver in units.items()]
    if file.private:
        print('QEMU keeps no image between runs; to test this one, name it as "image" in a bench file', file=sys.stderr)
    return ExitStatus.PASSED if all(verified) else ExitStatus.FAILED


def _load(arguments: argparse.Namespace, number: int, driver: Driver, product: str, expected: str | None) -> bool:
    print(f"console {number}: loading {arguments.image}", file=sys.stderr)
    greeting = flash(driver, arguments.image, product, f"console {number}")
    verified = (greeting.product, greeting.build) == (product, expected)
    if arguments.json:
        found = {"product": greeting.product, "build": greeting.build, "verified": verified}
        print(json.dumps({"format": 1, "unit": number, **found}))
    else:
        verdict = "verified" if verified else f"WRONG: expected {product}, build {expected}"
        print(f"console {number}: runs {greeting.product}, build {greeting.build}: {verdict}")
    return verified
