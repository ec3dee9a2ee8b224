"""On an emulated line: good units pass the checks of sound and current, and no condition lets a bad speaker through.

python -m proofs.speakers [--units N]
"""

import argparse
import sys
from collections import Counter

from tests.support.speaker_trials import outcome, plain_outcome

FIRST_SEED = 10_000
FAULTS = {  # and what must come of each
    ("dead-speaker",): "dead",
    ("quiet-speaker@0.4",): "quiet",
    ("distorted-speaker@0.2",): "distorted",
    ("muffled-speaker@0.6",): "uneven",
    ("late-speaker@0.05",): "late",
    ("slow-crystal@0.15",): "low",
    ("auto-gain-microphone",): "ERROR",
    ("auto-gain-microphone", "quiet-speaker@0.4"): "ERROR or quiet",
}
PLAIN = [  # one sweep with no signature, what must come of nine in ten, and what may of the rest
    ({}, "PASS", "ERROR"),
    ({"auto-gain-microphone": 1}, "ERROR", "PASS"),
    ({"auto-gain-microphone": 1, "quiet-speaker": 0.4}, "ERROR", "quiet"),
]


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--units", type=int, default=1000, help="good units; a fiftieth as many for a fault")
    units = parser.parse_args().units
    good = Counter(outcome(FIRST_SEED + seed) for seed in range(units))
    print(f"good units: {dict(good)}", flush=True)
    held = units > 0 and good["PASS"] + good["ERROR"] == units and good["ERROR"] <= units / 100
    for faults, wanted in FAULTS.items():
        seeds = range(FIRST_SEED, FIRST_SEED + max(units // 50, 1))
        found = Counter(outcome(seed, *faults, checks=("speaker", "clock")) for seed in seeds)
        print(f"{' and '.join(faults)}: {dict(found)}", flush=True)
        held &= all(any(kind in each for kind in wanted.split(" or ")) for each in found)
    for faults, wanted, allowed in PLAIN:
        found = Counter(plain_outcome(FIRST_SEED + seed, faults) for seed in range(max(units // 5, 1)))
        print(f"a plain sweep, {' and '.join(faults) or 'good'}: {dict(found)}", flush=True)
        held &= found[wanted] >= 0.9 * found.total() and all(each == wanted or allowed in each for each in found)
    print("held, in emulation" if held else "FAILED")
    return 0 if held else 1


if __name__ == "__main__":
    sys.exit(main())
