"""What the sensors gave during an inspection, held so that it can be kept as evidence."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from rig.sensors.audio.analysis import Sweep
    from rig.sensors.audio.signed_sweep import SweepRecording
    from rig.sensors.camera.film import Film


@dataclass
class SweepTakes:
    """Each recording that one check of the speaker judged, in order, and the calibration that it was held against."""

    calibration: Sweep
    recordings: list[SweepRecording] = field(default_factory=list)


@dataclass
class Captures:
    """A check that is tried again adds another of each."""

    films: list[Film] = field(default_factory=list)
    sweeps: list[SweepTakes] = field(default_factory=list)
