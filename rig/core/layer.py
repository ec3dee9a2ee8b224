"""A bench that passes everything on to the one inside it."""

from rig.core.bench import Bench, BenchInfo
from rig.core.events import Action, Event


class Layer:
    def __init__(self, inner: Bench) -> None:
        self.inner = inner

    @property
    def info(self) -> BenchInfo:
        return self.inner.info

    @property
    def now(self) -> int:
        return self.inner.now

    @property
    def horizon(self) -> int:
        return self.inner.horizon

    def reset(self, seed: int) -> None:
        self.inner.reset(seed)

    def act(self, unit: int, action: Action) -> None:
        self.inner.act(unit, action)

    def run(self, until: int) -> list[Event]:
        return self.inner.run(until)

    def frames_sent(self, unit: int) -> int:
        return self.inner.frames_sent(unit)

    def close(self) -> None:
        self.inner.close()
