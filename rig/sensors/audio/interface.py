"""A microphone that is always listening."""

from __future__ import annotations

from typing import TYPE_CHECKING, Protocol

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray


class Microphone(Protocol):
    @property
    def rate(self) -> int:
        """Samples a second."""

    def samples(self, start: int, end: int) -> NDArray[np.float64]:
        """What was heard between two times of the bench's clock, in ms. It is mono, and full scale is 1.

        A real microphone waits until `end`. It raises `BenchError` rather than return a stretch with samples missing.
        """

    def close(self) -> None: ...
