"""On emulated units: good speakers pass, bad ones are caught and named, and a bad microphone is never the unit's fault.

python -m proofs.speakers [--units N]
"""

import argparse
import sys

from rig.core.errors import BenchError
from rig.sensors.audio.analysis import SWEEP_AFTER, SWEEP_BEFORE, calibrate, measure_sweep, speaker_faults
from rig.sensors.audio.emulation import MICROPHONE_FAULTS, SPEAKER_FAULTS, EmulatedMicrophone

FIXTURES = 5
SEVERITIES = (1, 0.8, 0.6, 0.5, 0.4, 0.3, 0.2, 0.15, 0.1, 0.05)
NAMED = {"muffled": "uneven"}


def record(seed, faults=None, fixture=0):
    microphone = EmulatedMicrophone(seed, faults, fixture)
    microphone.play(1000, "sweep", 1000, volume=5)
    return microphone.samples(1000 - SWEEP_BEFORE, 1000 + SWEEP_AFTER), microphone.rate


def main(words=None) -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--units", type=int, default=1000, help="good units; a fiftieth as many for each severity")
    units = parser.parse_args(words).units
    calibrations = [calibrate(*record(-1 - fixture, fixture=fixture)) for fixture in range(FIXTURES)]

    def verdict(seed, faults=None):
        calibration = calibrations[seed % FIXTURES]
        try:
            sweep = measure_sweep(*record(seed, faults, seed % FIXTURES), calibration)
            return set(speaker_faults(sweep, calibration))
        except BenchError:
            return {"bench"}

    rejected = sum(bool(verdict(seed)) for seed in range(units))
    print(f"good units rejected: {rejected} of {units}")
    held, seeds = rejected <= units // 1000, range(units, units + max(units // 50, 1))
    for fault in SPEAKER_FAULTS | MICROPHONE_FAULTS:
        kind = fault.split("-")[0]
        wanted = NAMED.get(kind, kind) if fault in SPEAKER_FAULTS else "bench"
        faintest, all_caught, misplaced = None, True, 0
        for severity in SEVERITIES:
            verdicts = [verdict(seed, {fault: severity}) for seed in seeds]
            all_caught &= all(wanted in found for found in verdicts)
            faintest = severity if all_caught else faintest
            misplaced += sum(bool(found) and ("bench" in found) != (wanted == "bench") for found in verdicts)
        print(f"{fault:22} always caught down to severity {faintest}; blamed on the wrong side {misplaced} times")
        held &= faintest is not None and not misplaced
    print("held" if held else "FAILED")
    return 0 if held else 1


if __name__ == "__main__":
    sys.exit(main())
