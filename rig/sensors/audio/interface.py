"""A microphone that is always listening."""

from __future__ import annotations

from typing import TYPE_CHECKING, NamedTuple, Protocol

from rig.core.errors import BenchError

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray


SWEEP_VOLUME = 5
MARK_VOLUME = 2


class DisturbedError(BenchError):
    """A measurement was spoilt by something that may pass, so it is worth taking again."""


class TooShortError(BenchError):
    """The recording ends before the sound does."""


class Signature(NamedTuple):
    """What makes a test's sound its own: a softer sweep, the mark, that the true one cuts off after `gap` ms.

    The gap is drawn afresh for each test, and is known to within `doubt` ms.
    """

    gap: int
    doubt: int = 0


class Microphone(Protocol):
    @property
    def rate(self) -> int:
        """Samples a second."""

    def samples(self, start: int, end: int) -> NDArray[np.float64]:
        """What was heard between two times of the bench's clock, in ms. It is mono, and full scale is 1.

        A real microphone waits until `end`. It raises `BenchError` rather than return a stretch with samples missing.
        """

    def close(self) -> None: ...
