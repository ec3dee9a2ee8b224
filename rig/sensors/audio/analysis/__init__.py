"""Microphone samples to measurements and observations. It needs the extra `audio`."""

from rig.core.errors import require_extra

require_extra("numpy", "audio")

from rig.sensors.audio.analysis.calibration import Sweep  # noqa: E402
from rig.sensors.audio.analysis.finder import Clip, Occurrence, find_plays  # noqa: E402
from rig.sensors.audio.analysis.hearing import UNKNOWN_VOLUME, check_microphone, hear  # noqa: E402
from rig.sensors.audio.analysis.speaker import SpeakerLimits, calibrate, speaker_faults  # noqa: E402
from rig.sensors.audio.analysis.sweep import SWEEP_AFTER, SWEEP_BEFORE, measure_sweep  # noqa: E402

__all__ = [
    "SWEEP_AFTER",
    "SWEEP_BEFORE",
    "UNKNOWN_VOLUME",
    "Clip",
    "Occurrence",
    "SpeakerLimits",
    "Sweep",
    "calibrate",
    "check_microphone",
    "find_plays",
    "hear",
    "measure_sweep",
    "speaker_faults",
]
