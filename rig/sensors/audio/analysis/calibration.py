"""The measurements of a sweep, and the file that keeps those of a good unit as its fixture's calibration."""

import json
import math
from dataclasses import asdict, dataclass, field, fields
from pathlib import Path
from typing import Any, Self

from rig.core.errors import InputError

OCTAVES = (500, 1000, 2000, 4000)
LEAD = 48  # samples of an impulse response that come before the direct sound
TAPS = 512
_FORMAT = 1
_LARGEST_FILE = 1 << 20  # bytes
_ABSENT = -20.0  # dB against the level, under which a speaker has nothing to judge in an octave
_UNSTORED = ("clock_error", "distortion_range", "octave_noise_db", "gain_doubt_db")


@dataclass(frozen=True, slots=True)
class Sweep:
    """A speaker as the microphone heard it, so the room and the microphone are in every figure."""

    level_db: float  # RMS against full scale, over the octaves
    response_db: tuple[float, ...]  # in each of OCTAVES, against the level
    distortion: float  # harmonics 2 to 5, as a share of the fundamental's amplitude
    delay_ms: float | None  # from the order to play until the sound arrives; None if the time of the order is unknown
    noise_db: float  # the room with the speaker silent
    impulse: tuple[float, ...]  # at the rate of the analysis
    step_db: float | None = None  # from a signature's mark up to the sweep
    clock_error: float = field(default=0, compare=False)  # the share by which it is faster than the calibration
    distortion_range: tuple[float, float] = field(default=(0, 0), compare=False)  # given the noise and other sounds
    octave_noise_db: tuple[float, ...] = field(default=(), compare=False)  # what the room adds to each of OCTAVES
    gain_doubt_db: float = field(default=0, compare=False)  # by which the microphone's gain may have moved meanwhile

    @property
    def judged_octaves(self) -> dict[int, float]:
        """The response in those octaves that this speaker gives."""
        return {octave: gain for octave, gain in zip(OCTAVES, self.response_db, strict=True) if gain >= _ABSENT}

    def response_change(self, calibration: "Sweep") -> tuple[float, int]:
        """The dB by which the octave that differs most from the calibration does so, and that octave."""
        ours = dict(zip(OCTAVES, self.response_db, strict=True))
        changes = [(ours[octave] - gain, octave) for octave, gain in calibration.judged_octaves.items()]
        return max(changes, key=lambda pair: abs(pair[0]))

    def save(self, path: Path) -> None:
        try:
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_text(self.to_json(), encoding="utf-8")
        except OSError as error:
            raise InputError(error.strerror or str(error), path) from error

    @classmethod
    def read(cls, path: Path) -> Self:
        try:
            with path.open("rb") as file:
                return cls.from_json(file.read(_LARGEST_FILE), str(path))
        except OSError as error:
            raise InputError(error.strerror or str(error), path) from error

    def to_json(self) -> str:
        stored = {name: value for name, value in asdict(self).items() if name not in _UNSTORED}
        return json.dumps({"format": _FORMAT, **stored}, indent=1) + "\n"

    @classmethod
    def from_json(cls, content: str | bytes, file: str) -> Self:
        try:
            stored = json.loads(content, parse_int=float)
        except json.JSONDecodeError as error:
            raise InputError(f"this is not a calibration file ({error.msg})", file, error.lineno) from error
        except (ValueError, RecursionError) as error:
            raise InputError("this is not a calibration file", file) from error
        if not isinstance(stored, dict) or stored.get("format") != _FORMAT:
            raise InputError(f"this is not a calibration file of format {_FORMAT}; calibrate again", file)
        counts = {"response_db": len(OCTAVES), "impulse": TAPS}
        values: dict[str, Any] = {}
        for name in (each.name for each in fields(cls) if each.name not in _UNSTORED):
            value, count = stored.get(name), counts.get(name)
            if value is None and (name == "step_db" or (name == "delay_ms" and name in stored)):
                values[name] = None
                continue
            numbers = value if count and isinstance(value, list) else [value]
            if len(numbers) != (count or 1) or not all(isinstance(n, float) and math.fabs(n) < 1e6 for n in numbers):
                raise InputError(f'"{name}" must be {f"{count} numbers" if count else "a number"}', file)
            values[name] = tuple(numbers) if count else numbers[0]
        if not any(values["impulse"]):
            raise InputError('"impulse" is all zeros; calibrate again', file)
        if max(values["response_db"]) < _ABSENT:
            raise InputError('"response_db" has no sound in any octave; calibrate again', file)
        return cls(**values)
