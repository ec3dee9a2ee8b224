"""Turns a stream of frames into changes of look."""

import numpy as np

from rig.core.errors import BenchError
from rig.sensors.camera.analysis.backdrop import BLANK, CHANGED, Backdrop
from rig.sensors.camera.analysis.reader import KeyReader
from rig.sensors.camera.blink import BlinkClassifier, Onset
from rig.sensors.camera.interface import Array, Frame

_NOISE = 6  # linear levels
_MOST_FRAMES_APART = 3.5
_STIR = 0.03  # of a light's level: half of what the classifier takes for a change
_FRAMES_TO_REST = 12
_GLOW_DOUBT = 0.12  # of the glow that is taken off a key, since no camera's tone curve is quite a gamma
_DIMMER, _BRIGHTER = 0.92, 1.15  # the room's grey level, to which the lens adds some of the unit's own light


class Watcher:
    """Watches the view that an inspection found, in frames that come `interval` ms apart."""

    def __init__(self, reader: KeyReader, interval: float, least_lag: int | None = None) -> None:
        if reader.unfit:
            raise BenchError(f"the camera cannot follow a game, as {reader.unfit}")
        self._reader, self._interval = reader, interval
        self._backdrop = Backdrop(reader.dark)
        if self._backdrop.blank:
            raise BenchError(BLANK)
        self._classifier = BlinkClassifier(interval=interval, noise=_NOISE, least_lag=least_lag)
        self._time: int | None = None
        # Most lights are at rest in most frames, and the classifier need not hear of those.
        self._resting = np.zeros((reader.grid.panel.lights, 3))
        self._glow, self._doubt = reader.glow, np.zeros(reader.grid.panel.lights)
        self._frames_left = np.full(reader.grid.panel.lights, _FRAMES_TO_REST)

    @property
    def horizon(self) -> int:
        """Every change up to and including this time has been returned."""
        return self._classifier.horizon

    def see(self, frame: Frame) -> list[Onset]:
        """The changes that this frame makes final, in time order. Raises BenchError if the view is spoilt."""
        if self._time is not None and not 0 <= frame.time - self._time <= _MOST_FRAMES_APART * self._interval:
            raise BenchError(f"the camera lost frames: the one after {self._time} ms came at {frame.time} ms")
        self._time = frame.time
        if not _DIMMER < self._backdrop.check(frame.image) < _BRIGHTER:
            raise BenchError(CHANGED)
        colours = self._without_ghosts(self._reader.read(frame.image).clip(0))
        moved = np.abs(colours - self._resting).max(axis=1) > _NOISE / 2 + _STIR * self._resting.max(axis=1)
        self._resting[moved] = colours[moved]
        self._frames_left = np.where(moved, _FRAMES_TO_REST, self._frames_left - 1)
        stirring = np.flatnonzero(self._frames_left > 0)
        for number, colour in zip(stirring.tolist(), colours[stirring].tolist(), strict=True):
            self._classifier.see(frame.time, (number,), colour)
        return self._classifier.advance(frame.time)

    def finish(self) -> list[Onset]:
        """The changes that were still waiting for later frames."""
        return self._classifier.finish(self._time or 0)

    def _without_ghosts(self, colours: Array) -> Array:
        """A dim key must not seem to change with a bright neighbour. It keeps its colour within the glow's doubt."""
        doubt = _GLOW_DOUBT * self._glow @ colours.max(axis=1)
        held = np.abs(colours - self._resting).max(axis=1) < np.maximum(doubt, self._doubt)
        self._doubt = np.where(held, self._doubt, doubt)
        return np.where(held[:, None], self._resting, colours * (colours > doubt[:, None] / 2))
