"""The current that an emulated unit draws. The figures are plausible for a 5 V console, and measured on none."""

import math
from collections.abc import Iterable
from random import Random

from rig.core.errors import InputError
from rig.core.events import Light, Sound

IDLE_AMPS = 0.060
DIE_AMPS = (0.0018, 0.0015, 0.0015)  # Red, green and blue at level 255, averaged over the matrix's scan.
SOUND_AMPS = 0.150
FULL_VOLUME = 10
SPREAD = 0.03  # The standard deviation of each figure from unit to unit, as a share of it.
LEAK_AMPS = 0.5  # At severity 1.

_DUTY = {"steady": 1.0, "blink": 0.5, "pulse": 0.5}


class Load:
    """One unit, drawn from `seed`. `severity` is the fault of too much current: a leak across the supply."""

    def __init__(self, seed: int = 0, severity: float = 0) -> None:
        if not 0 <= severity < math.inf:
            raise InputError(f"the severity of too much current is a number from 0 up, not {severity}")
        random = Random(f"load {seed}")
        self._idle, self._sound, self._red, self._green, self._blue = (
            nominal * random.gauss(1, SPREAD) for nominal in (IDLE_AMPS, SOUND_AMPS, *DIE_AMPS)
        )
        self._leak = severity * LEAK_AMPS

    def amps(self, lights: Iterable[Light] = (), sound: Sound | None = None) -> float:
        """The mean current while these lights are driven and this sound plays."""
        leds = sum(
            (light.red * self._red + light.green * self._green + light.blue * self._blue) * _DUTY[light.pattern]
            for light in lights
        )
        amplitude = min(sound.volume / FULL_VOLUME, 1) if sound else 0
        return self._idle + self._leak + leds / 255 + self._sound * amplitude**2
