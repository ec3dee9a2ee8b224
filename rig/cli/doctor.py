"""`rig doctor`: check each part of a bench, and say how to mend what is wrong."""

import argparse
import json
import sys
from pathlib import Path

from rig.bench.camera_view import with_views
from rig.bench.doctor import examine
from rig.bench.file import read_bench
from rig.cli._options import add_target, load_product, target
from rig.core.errors import ExitStatus
from rig.firmware.build import source_folders

_PICTURES = Path("reports/doctor")


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_target(parser, "product", "profile", "bench", "firmware")
    parser.add_argument("--conformance", action="store_true", help="also hold the unit's test port to the protocol")
    parser.add_argument("--out", type=Path, default=_PICTURES, metavar="DIR", help="leave each camera's picture here")
    parser.add_argument("--json", action="store_true", help="print the checks as JSON")


def run(arguments: argparse.Namespace) -> ExitStatus:
    product, file = load_product(target(arguments)), read_bench(arguments.bench)
    firmware = Path(arguments.firmware) if arguments.firmware else None
    if firmware:
        source_folders(product.name, firmware)  # a wrong folder is bad input, and no fault of the bench
    checks, out = [], sys.stderr if arguments.json else sys.stdout
    parts = examine(file, product.name, product.face, product.units, firmware, conformance=arguments.conformance)
    for check in with_views(parts, file, product.name, product.face, firmware, arguments.out):
        checks.append(check)
        print(f"{'ok' if check.ok else 'WRONG':<6}{check.part:<26} {check.found}", file=out, flush=True)
        if check.mend and not check.ok:
            print(f"{'':<33}right: {check.mend}" if check.blames_unit else f"{'':<33}mend: {check.mend}", file=out)
    wrong = [check for check in checks if not check.ok]
    if arguments.json:
        print(json.dumps({"format": 1, "bench": file.name, "ok": not wrong, "checks": [c._asdict() for c in checks]}))
    elif wrong:
        print(f"\nThe bench {file.name} is not ready: {len(wrong)} of {len(checks)} checks found something wrong.")
    else:
        print(f"\nThe bench {file.name} is ready for {product.title}.")
    if not wrong:
        return ExitStatus.PASSED
    return ExitStatus.FAILED if all(check.blames_unit for check in wrong) else ExitStatus.NO_VERDICT
