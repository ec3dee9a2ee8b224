"""An emulated unit's speaker and current, on a line whose noise, echo, neighbour and supply are drawn from a seed."""

from contextlib import closing

from rig.bench import open_bench
from rig.core.errors import BenchError
from rig.factory.inspection import Inspector
from rig.products.oceanbattle.face import FACE
from rig.sensors.audio.analysis import SWEEP_AFTER, SWEEP_BEFORE
from rig.sensors.audio.emulation import EmulatedMicrophone

CHECKS = ("supply current", "speaker", "clock")


def record(seed, faults=None, **options):
    """One plain sweep, and its rate."""
    microphone = EmulatedMicrophone(seed, faults, **options)
    microphone.play(1000, "sweep", 1000, volume=5)
    return microphone.samples(1000 - SWEEP_BEFORE, 1000 + SWEEP_AFTER), microphone.rate


def outcome(seed, *faults, checks=CHECKS):
    """PASS, ERROR, or the kinds of defect that were found."""
    with closing(open_bench("sensed", "oceanbattle", FACE, 1, faults=faults, seed=seed, inspecting=True)) as bench:
        inspector = Inspector(bench, FACE, linked=False)
        try:
            return "+".join(defect.kind for check in checks for defect in inspector.run(check).defects) or "PASS"
        except BenchError:
            return "ERROR"
