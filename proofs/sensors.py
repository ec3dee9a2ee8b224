"""Good units pass the inspection, faults are caught and located, and the bench's trouble is never the unit's.

Each unit is the real firmware over an emulated physical side, held to the limits of the factory's plan.
"""

import argparse
import sys

from tqdm import tqdm

from rig.harness.product import DEFAULT
from tests.support.inspection_trials import Line


def main(words: list[str] | None = None) -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--product", default=DEFAULT)
    parser.add_argument("--good", type=int, default=1000, metavar="N", help="good units")
    parser.add_argument("--faulty", type=int, default=506, metavar="N", help="units with one fault each")
    parser.add_argument("--benches", type=int, default=420, metavar="N", help="good units on a faulty bench")
    parser.add_argument("--faintest", type=int, default=20, metavar="N", help="units for each step of the table")
    arguments = parser.parse_args(words)
    line = Line(arguments.product)
    claims = [
        ("faults missed or misplaced", line.faulty_unit, arguments.faulty, 0),
        ("bench faults blamed on the unit, or missed", line.faulty_bench, arguments.benches, 0),
        ("good units not passed", line.good_unit, arguments.good, arguments.good // 1000),
    ]
    held = any(units for _, _, units, _ in claims) or arguments.faintest > 0
    for index, (name, trial, units, allowed) in enumerate(claims, 1):
        wrong = 0
        for seed in tqdm(
            range(index * 1_000_000, index * 1_000_000 + units), unit=" units", mininterval=5, leave=False
        ):
            if what := trial(seed):
                wrong += 1
                print(f"  seed {seed}: {what}", flush=True)
        print(f"{name}: {wrong} of {units} (at most {allowed})", flush=True)
        held &= wrong <= allowed
    for kind in line.unit_faults if arguments.faintest else ():
        if kind.severity:
            print(f"faintest {kind.name}: {line.faintest(kind, arguments.faintest)} ({kind.text})", flush=True)
    print("held, in emulation" if held else "FAILED")
    return 0 if held else 1


if __name__ == "__main__":
    sys.exit(main())
