"""An emulated unit's speaker and current, on a line whose noise, echo, neighbour and supply are drawn from a seed."""

from contextlib import closing
from dataclasses import replace

from rig.bench import open_bench
from rig.core.errors import BenchError
from rig.factory.inspection import Inspector
from rig.products.oceanbattle.face import FACE
from rig.sensors.audio.analysis import SWEEP_AFTER, SWEEP_BEFORE, calibrate, measure_sweep, speaker_faults
from rig.sensors.audio.conditions import Acoustics
from rig.sensors.audio.emulation import EmulatedMicrophone

CHECKS = ("supply current", "speaker", "clock")


def record(seed, faults=None, **options):
    """One plain sweep, and its rate."""
    microphone = EmulatedMicrophone(seed, faults, **options)
    microphone.play(1000, "sweep", 1000, volume=5)
    return microphone.samples(1000 - SWEEP_BEFORE, 1000 + SWEEP_AFTER), microphone.rate


def plain_outcome(seed, faults=None):
    """As `outcome`, but from one sweep with no signature, as `rig audio` has it. The next fixture is idle."""
    acoustics = replace(Acoustics.on_a_line(seed), neighbour_db=None)

    def take(unit, faults=None):
        microphone = EmulatedMicrophone(unit, faults, fixture=seed, acoustics=acoustics, take=seed)
        microphone.play(1000, "sweep", 1000, volume=5)
        earlier = microphone.samples(0, 1000 - SWEEP_BEFORE)
        samples = microphone.samples(1000 - SWEEP_BEFORE, 1000 + SWEEP_AFTER)
        return {"samples": samples, "rate": microphone.rate, "earlier": earlier}

    try:
        calibration = calibrate(**take(19))
        sweep = measure_sweep(**take(seed, faults), calibration=calibration)
        return "+".join(speaker_faults(sweep, calibration)) or "PASS"
    except BenchError:
        return "ERROR"


def outcome(seed, *faults, checks=CHECKS):
    """PASS, ERROR, or the kinds of defect that were found."""
    with closing(open_bench("sensed", "oceanbattle", FACE, 1, faults=faults, seed=seed, inspecting=True)) as bench:
        inspector = Inspector(bench, FACE, linked=False)
        try:
            return "+".join(defect.kind for check in checks for defect in inspector.run(check).defects) or "PASS"
        except BenchError:
            return "ERROR"
