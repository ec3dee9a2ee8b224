"""For firmware that blinks in software: its plain colours over time are turned back into looks."""

from rig.bench.backlog import Backlog
from rig.core.bench import Bench, BenchInfo
from rig.core.events import Action, Event, Lit, Observation, Power
from rig.sensing.blink import BlinkClassifier, Change


class BlinkingBench:
    """A look is known only some time after it began, so every event is held back as long, and `horizon` lags."""

    def __init__(self, inner: Bench) -> None:
        self._inner = inner
        self._begin()

    @property
    def info(self) -> BenchInfo:
        return self._inner.info

    @property
    def now(self) -> int:
        return self._inner.now

    @property
    def horizon(self) -> int:
        return self._horizon

    def reset(self, seed: int) -> None:
        self._inner.reset(seed)
        self._begin()

    def act(self, unit: int, action: Action) -> None:
        self._inner.act(unit, action)

    def run(self, until: int) -> list[Event]:
        for event in self._inner.run(until):
            self._take(event)
        for unit, classifier in enumerate(self._classifiers):
            self._add(unit, classifier.advance(self._inner.horizon))
        self._horizon = self._inner.horizon - self._classifiers[0].lag
        return self._backlog.release(self._horizon) if self._horizon >= 0 else []

    def close(self) -> None:
        self._inner.close()

    def _begin(self) -> None:
        self._classifiers = [BlinkClassifier() for _ in range(self.info.units)]
        self._backlog = Backlog()
        self._horizon = -self._classifiers[0].lag

    def _take(self, event: Event) -> None:
        classifier = self._classifiers[event.unit]
        if isinstance(event, Observation) and isinstance(event.value, Lit):
            classifier.see(event.time, event.value.numbers, event.value.light[:3])
            return
        if not isinstance(event, Observation) and isinstance(event.action, Power):
            self._add(event.unit, classifier.finish(event.time))
            self._classifiers[event.unit] = BlinkClassifier()
        self._backlog.add([event])

    def _add(self, unit: int, changes: list[Change]) -> None:
        self._backlog.add(Observation(time, doubt, unit, "lights", lit) for time, doubt, lit in changes)
