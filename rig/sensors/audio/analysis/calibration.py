"""The measurements of a sweep, and the file that keeps those of a good unit as its fixture's calibration."""

import json
import math
from dataclasses import asdict, dataclass, fields
from typing import Any, Self

from rig.core.errors import InputError

OCTAVES = (500, 1000, 2000, 4000)
LEAD = 48  # samples of an impulse response that come before the direct sound
TAPS = 512
_FORMAT = 1


@dataclass(frozen=True, slots=True)
class Sweep:
    """A speaker as the microphone heard it, so the room and the microphone are in every figure."""

    level_db: float  # RMS against full scale, over the octaves
    response_db: tuple[float, ...]  # in each of OCTAVES, against the level
    distortion: float  # harmonics 2 to 5, as a share of the fundamental's amplitude
    delay_ms: float | None  # from the order to play until the sound arrives; None if the time of the order is unknown
    noise_db: float  # the room with the speaker silent
    impulse: tuple[float, ...]  # at the rate of the analysis

    def to_json(self) -> str:
        return json.dumps({"format": _FORMAT, **asdict(self)}, indent=1) + "\n"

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
        for field in fields(cls):
            value, count = stored.get(field.name), counts.get(field.name)
            if field.name == "delay_ms" and stored.get(field.name, 0) is None:
                values[field.name] = None
                continue
            numbers = value if count and isinstance(value, list) else [value]
            if len(numbers) != (count or 1) or not all(isinstance(n, float) and math.fabs(n) < 1e6 for n in numbers):
                raise InputError(f'"{field.name}" must be {f"{count} numbers" if count else "a number"}', file)
            values[field.name] = tuple(numbers) if count else numbers[0]
        if not any(values["impulse"]):
            raise InputError('"impulse" is all zeros; calibrate again', file)
        return cls(**values)
