"""Good units pass the optical test, faults are caught and located, and the camera's trouble is not blamed on the unit.

All of it is emulation. Each unit's seed draws its conditions: the lens, the sensor, the scan, flicker and glare.
"""

import argparse
import sys
from dataclasses import replace
from random import Random

from rig.core.errors import BenchError
from tests.support.camera_trials import UNIT_FAULTS, defects_of, draw_fault, faulty_camera, faulty_unit, good_unit

_MOST_ERRORS = 0.01


def faintest(kind: str, units: int) -> float:
    """The least severity, in steps of 0.05, from which every unit is rejected."""
    for step in range(12, 0, -1):
        for seed in range(units):
            found = defects_of(seed, [replace(draw_fault(kind, Random(seed)), severity=step / 20)])
            if isinstance(found, BenchError) or not found:
                return (step + 1) / 20
    return 0.05


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--units", type=int, default=1000, help="good units; a quarter as many of each other sort")
    parser.add_argument("--first", type=int, default=0, metavar="SEED", help="the first unit's seed")
    parser.add_argument("--faintest", type=int, default=0, metavar="N", help="find the faintest faults, on N units")
    arguments = parser.parse_args()
    claims = [
        ("good units", good_unit, arguments.units),
        ("faulty units", faulty_unit, arguments.units // 4),
        ("good units in a spoilt view", faulty_camera, arguments.units // 4),
    ]
    held = arguments.units >= 4
    for index, (name, trial, units) in enumerate(claims):
        first = arguments.first + index * 1_000_000
        mishaps = {seed: mishap for seed in range(first, first + units) if (mishap := trial(seed))}
        wrong = sum(mishap.verdict for mishap in mishaps.values())
        errors = len(mishaps) - wrong
        print(f"{units} {name}: {wrong} wrong verdicts, and {errors} in ERROR that need not have been", flush=True)
        for seed, mishap in mishaps.items():
            print(f"  seed {seed}: {mishap.text:.200}")
        held &= not wrong and errors <= max(_MOST_ERRORS * units, 1)
    for kind in UNIT_FAULTS[1:] if arguments.faintest else ():
        print(f"faintest {kind}: {faintest(kind, arguments.faintest):.2f}")
    return 0 if held else 1


if __name__ == "__main__":
    sys.exit(main())
