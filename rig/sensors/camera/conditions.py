"""What an emulated fixture does to the picture of a sound unit: its lens, its sensor, the room and the cover."""

from dataclasses import dataclass, replace
from random import Random

_HARSH = 0.25  # the chance, for each condition, that it is drawn from its harsh range


@dataclass(frozen=True, slots=True)
class Conditions:
    """The defaults are a perfect camera. Shares run from 0 to 1."""

    barrel: float = 0
    """How far the picture's corners are pulled in."""
    overlap: float = 0
    """The most of a die's light that shows in another colour's channel."""
    bleed: float = 0
    """The share of a key's light that shows in each of its four neighbours."""
    bloom: float = 0
    """The share of all light that the lens spreads far and wide."""
    glare: float = 0
    """A lamp's reflection in the cover, against a lit die."""
    glare_width: float = 2
    """In key pitches."""
    flicker: float = 0
    """How far the room's light swings either way, from frame to frame and down each frame."""
    mains: float = 50
    scan: float = 0
    """The rate in Hz at which the LEDs are scanned row by row, or 0 if they are not."""
    exposure: float = 8
    """In ms. Scanned LEDs show bands unless it is a whole number of scans."""
    readout: float = 20
    """The ms that the rolling shutter takes from the top of the picture to the bottom."""
    rate: float = 0
    """Frames are taken in step with a clock of this many a second; with 0, at any moment."""
    gamma: float = 2.2
    """1 for a raw sensor."""
    contrast: float = 0
    """How far the tone curve bends into an S."""
    sharpening: float = 0
    jpeg: int = 0
    """The quality from 1 to 100, or 0 for frames that are not compressed."""

    @classmethod
    def draw(cls, seed: int) -> "Conditions":
        """A webcam on a line: a little of everything, and often much of one thing or of several."""
        chance = Random(f"conditions {seed}")

        def amount(slight: float, harsh: float) -> float:
            return chance.uniform(slight, harsh) if chance.random() < _HARSH else chance.uniform(0, slight)

        return cls(
            barrel=amount(0.04, 0.11),
            overlap=amount(0.2, 0.6),
            bleed=amount(0.05, 0.16),
            bloom=amount(0.03, 0.09),
            glare=amount(0.05, 0.5),
            glare_width=chance.uniform(1.5, 4),
            flicker=amount(0.08, 0.32),
            mains=chance.choice([50, 60]),
            scan=chance.choice([0, 0, 240, 500, 500, 1000]) * chance.uniform(0.97, 1.03),
            exposure=chance.uniform(6, 16),
            readout=chance.uniform(10, 30),
            rate=chance.choice([0, 0, 30]),
            gamma=chance.uniform(2.1, 2.3),
            contrast=chance.uniform(0, 0.15),
            sharpening=chance.uniform(0, 0.8),
            jpeg=chance.choice([0, chance.randint(75, 95)]),
        )

    def mended(self) -> "Conditions":
        """The same fixture once `rig doctor` is content with it, so that it can follow a game frame by frame."""
        overlap, bleed, glare = min(self.overlap, 0.2), min(self.bleed, 0.08), min(self.glare, 0.1)
        return replace(self, overlap=overlap, bleed=bleed, glare=glare, flicker=0, scan=0, jpeg=0)
