"""For firmware that blinks in software: its plain colours over time are turned back into looks."""

from rig.core.backlog import Backlog
from rig.core.bench import Bench
from rig.core.events import Event, Lit, Observation, Power
from rig.core.layer import Layer
from rig.sensors.camera.blink import BlinkClassifier, Onset

_LEAST_LAG = 100  # ms behind, while no light is changing
_SLICE = 500  # ms that may pass before the lights are looked at again


class BlinkingBench(Layer):
    """A look is known only some time after it began, so every event is held back as long, and `horizon` lags."""

    def __init__(self, inner: Bench) -> None:
        super().__init__(inner)
        self._begin()

    def _begin(self) -> None:
        self._classifiers = [BlinkClassifier(least_lag=_LEAST_LAG) for _ in range(self.info.units)]
        self._backlog, self._horizon = Backlog(), -1
        self._next_look = 0  # a look at every light is slow
        self._blur = 0  # the most uncertainty that a colour has had

    @property
    def horizon(self) -> int:
        return self._horizon

    def reset(self, seed: int) -> None:
        self.inner.reset(seed)
        self._begin()

    def run(self, until: int) -> list[Event]:
        if self._backlog.first_observed > self._known():
            for event in self.inner.run(min(until, self.now + _SLICE)):
                self._take(event)
            if self.inner.horizon >= self._next_look:
                self._next_look = self.inner.horizon + _LEAST_LAG
                for unit, classifier in enumerate(self._classifiers):
                    self._add(unit, classifier.advance(self.inner.horizon))
        self._horizon = self._backlog.next_stop(self._horizon, self._known())
        return self._backlog.release(self._horizon) if self._horizon >= 0 else []

    def _known(self) -> int:
        return min(classifier.horizon for classifier in self._classifiers)

    def _take(self, event: Event) -> None:
        classifier = self._classifiers[event.unit]
        if isinstance(event, Observation) and isinstance(event.value, Lit):
            classifier.see(event.time, event.value.numbers, event.value.light[:3])
            self._blur = max(self._blur, event.uncertainty)
            return
        if not isinstance(event, Observation) and isinstance(event.action, Power):
            self._add(event.unit, classifier.finish(event.time))
            self._classifiers[event.unit] = BlinkClassifier(least_lag=_LEAST_LAG)
        self._backlog.add([event])

    def _add(self, unit: int, changes: list[Onset]) -> None:
        self._backlog.add(Observation(time, doubt + self._blur, unit, "lights", lit) for time, doubt, lit in changes)
