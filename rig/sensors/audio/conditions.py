"""What stands between an emulated speaker and the samples: the room, its noise, the next fixture, an automatic gain."""

from dataclasses import dataclass
from random import Random
from typing import Self


@dataclass(frozen=True)
class Acoustics:
    """The defaults are a lined box in a quiet room. The first three belong to a fixture, and the rest to a moment."""

    echo_db: float = -10.5  # all of the echo, against the direct sound
    echo_seconds: float = 0.25  # in which it falls by 60 dB
    noise_db: float = -62  # against full scale. A good unit's sweep is near -24.
    rumble: float = 0  # from 0, a hiss, to 1, the low roar and whine of machines
    unrest_db: float = 0  # by which the noise wavers, as it does when people talk
    neighbour_db: float | None = None  # the next fixture's speaker, against this one's
    neighbour_period: int = 10_000  # ms from one of its sweeps to the next
    neighbour_start: int = 0

    @classmethod
    def on_a_line(cls, seed: int) -> Self:
        """Anything from that box to a microphone across a hard room, with machines 20 dB under the sweep."""
        random = Random(f"acoustics {seed}")
        period = random.randint(8000, 15_000)
        return cls(
            echo_db=random.uniform(-15, 8),
            echo_seconds=random.uniform(0.1, 0.7),
            noise_db=random.uniform(-65, -45),
            rumble=random.random(),
            unrest_db=random.choice([0, 0.5, 1.5]),
            neighbour_db=random.choice([None, random.uniform(-35, -20), -20]),
            neighbour_period=period,
            neighbour_start=random.randrange(period),
        )


@dataclass(frozen=True)
class AutomaticGain:
    """It steers the level towards `target_db`, and adds at most `most_db`.

    Under `gate_db` it goes to `shut_db`, or with none holds still. It undoes `share` of each change of level.
    """

    target_db: float
    most_db: float
    attack: float  # seconds
    release: float
    gate_db: float
    shut_db: float | None
    share: float

    @classmethod
    def draw(cls, seed: int) -> Self:
        random = Random(f"automatic gain {seed}")
        limiter, gated = random.random() < 0.25, random.random() < 0.3
        return cls(
            target_db=random.uniform(-38, -32) if limiter else random.uniform(-26, -18),
            most_db=0 if limiter else random.uniform(10, 20),
            attack=0.005 * 60 ** random.random(),
            release=0.1 * 30 ** random.random(),
            gate_db=-38 if gated else -200,
            shut_db=random.choice([None, None, 0, -12]),
            share=random.choice([1, 1, 0.75]),
        )
