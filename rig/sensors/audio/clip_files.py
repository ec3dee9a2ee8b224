"""A sound file as a clip to listen for."""

from pathlib import Path

import numpy as np

from rig.core.errors import InputError
from rig.files import wav
from rig.sensors.audio.analysis import Clip, Sweep


def read_clip(path: Path, calibration: Sweep | None = None) -> Clip:
    mixed, first = np.concatenate([np.c_[block.mean(axis=1), block[:, 0]] for block in wav.read_blocks(path)]).T
    try:
        # Channels in opposite phase cancel in the mix.
        return Clip(mixed if mixed.std() > 0.05 * first.std() else first, wav.read_format(path).rate, calibration)
    except InputError as error:
        raise InputError(error.cause, path) from error
