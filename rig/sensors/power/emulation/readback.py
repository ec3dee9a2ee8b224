"""A supply's reading of its own current, which trails the load as a bench supply's does."""

from collections import deque
from collections.abc import Callable, Iterable
from random import Random

from rig.core.events import Event
from rig.core.panel import PanelState

_LAGS = 250, 500  # ms


class Readback:
    """It takes a sample now and then, and shows it some time later. `seed` draws both times.

    `amps` gives the current of a unit in some state.
    """

    def __init__(self, seed: int, new_state: Callable[[], PanelState], amps: Callable[[PanelState], float]) -> None:
        random = Random(f"readback {seed}")
        lag = random.randint(*_LAGS)
        self._period = random.randint(1, lag)
        self._delay = lag - self._period
        self._new_state, self._amps = new_state, amps
        self.reset()

    def reset(self) -> None:
        self._state, self._sampled = self._new_state(), -1
        self._unseen: deque[Event] = deque()

    def follow(self, events: Iterable[Event], now: int) -> None:
        self._unseen += events
        self._sampled = (now - self._delay) // self._period * self._period
        while self._unseen and self._unseen[0].time <= self._sampled:
            self._state.follow([self._unseen.popleft()])

    def amps(self) -> float:
        """At first it still shows the output as it was while off."""
        return self._amps(self._state) if self._sampled >= 0 else 0
