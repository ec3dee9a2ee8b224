"""One of the two builds: its bench, and how it is given inputs with no judge."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from pathlib import Path
from typing import NamedTuple

from rig.bench import WrongProductError
from rig.core.bench import Bench
from rig.core.errors import BenchError, ExitStatus, InputError, RigError
from rig.core.events import Death, Event, Observation, Power, Stimulus
from rig.core.signals import always
from rig.harness.product import Product
from rig.harness.target import Target

_STARTS_WITHIN = 10_000


class DeadBuildError(RigError):
    status = ExitStatus.FAILED

    def __init__(self, build: "Build", cause: str) -> None:
        super().__init__(f"{build.name} ({build.typed}) does not start, so nothing was compared: {cause}")


class Inputs(NamedTuple):
    """All that was done in one session. `seed` is for the link's faults."""

    seed: int
    stimuli: tuple[Stimulus, ...]
    until: int

    def cut(self, time: int) -> "Inputs":
        return Inputs(self.seed, tuple(each for each in self.stimuli if each.time <= time), time)

    def with_other_luck(self, salt: int) -> "Inputs":
        def reseeded(each: Stimulus) -> Stimulus:
            if not isinstance(each.action, Power):
                return each
            return each._replace(action=replace(each.action, seed=(each.action.seed + salt * 0x9E3779B1) % 2**32))

        return self._replace(stimuli=tuple(map(reseeded, self.stimuli)))


@dataclass(frozen=True)
class Build:
    """`name` is OLD or NEW, and `typed` is where the user said that it is."""

    name: str
    typed: str
    target: Target
    bench: Bench

    def replay(self, inputs: Inputs) -> list[Event]:
        bench, events = self.bench, list[Event]()
        bench.reset(inputs.seed)
        for stimulus in inputs.stimuli:
            while bench.now < stimulus.time:
                events += bench.run(stimulus.time)
            bench.act(stimulus.unit, stimulus.action)
        return events + self.run(inputs.until)

    def run(self, until: int) -> list[Event]:
        events = self.bench.run(until)
        while self.bench.now < until:
            events += self.bench.run(until)
        return events


@contextmanager
def open_build(name: str, typed: str, shared: Target, product: Product) -> Iterator[Build]:
    """From a copy of the firmware or a bench file. Trouble is told with the build's name."""
    target = replace(shared, firmware=typed) if Path(typed).is_dir() else replace(shared, bench=typed)
    try:
        if not Path(typed).exists() and (len(Path(typed).parts) > 1 or Path(typed).suffix):
            raise InputError("there is no such folder or bench file")
        bench = target.open_bench(product)
    except RigError as error:
        blame = InputError if isinstance(error, InputError | WrongProductError) else BenchError
        raise blame(f"{name} ({typed}) cannot be compared: {error}") from None
    with always(bench.close):
        if not {"virtual", "seed"} <= bench.info.capabilities:
            raise InputError(f"{name} ({typed}) cannot repeat itself: that takes a virtual clock and a seed")
        yield Build(name, typed, target, bench)


def check_both_start(old: Build, new: Build) -> None:
    """A product may well wait in silence for a key, so a blank build is dead only beside one that is not."""
    if len(blank := [build for build in (old, new) if not _shows_itself(build)]) == 1:
        raise DeadBuildError(blank[0], f"it shows and plays nothing for {_STARTS_WITHIN // 1000} s after power-on")


def _shows_itself(build: Build) -> bool:
    events = build.replay(Inputs(0, (Stimulus(0, 0, 0, Power(True)),), _STARTS_WITHIN))
    seen = [event.value for event in events if isinstance(event, Observation)]
    if causes := [value.cause for value in seen if isinstance(value, Death)]:
        raise DeadBuildError(build, causes[0])
    return bool(seen)
