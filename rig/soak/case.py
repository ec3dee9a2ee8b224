"""One test of the soak, and what it has to work with."""

from collections.abc import Callable
from dataclasses import dataclass

from rig.core.bench import Capability
from rig.harness.product import Case
from rig.harness.stand import Stand
from rig.scenarios.dialect import Plain
from rig.scenarios.explore.draft import Draft, Trial

FALSE_ALARM = 1e-12  # the chance that a fair unit fails one statistical check


class Soak:
    """A case may use `stand` as a case of the matrix does. One that plays a `scenario` shrinks to a plainer file."""

    def __init__(self, stand: Stand) -> None:
        self.stand, self.random = stand, stand.random
        self.trial: Trial | None = None

    def scenario(self, given: Plain | None = None, seed: int | None = None) -> Trial:
        """A fresh session, played as far as `given` says. `trial.play(steps)` goes on from there."""
        return self._open(Draft(self.random.randrange(1_000_000) if seed is None else seed, given))

    def twin(self, changes: Plain) -> None:
        """Play the last scenario again with these changes to its `given`, and have the dialect compare the two."""
        first = self.trial
        assert first
        first.performance.catch_up()
        second = self._open(first.draft._replace(twin=changes))
        second.play(first.steps)
        second.performance.catch_up()
        both = (first.performance, second.performance)
        first.reading.dialect.compare([each.players for each in both], [each.began for each in both], self.stand)

    def too_unlikely(self, chance: float) -> bool:
        """Whether to fail a unit for what a fair one does with this chance. Each call adds to the run's stated risk."""
        self.stand.false_alarm += FALSE_ALARM
        return chance < FALSE_ALARM

    def _open(self, start: Draft) -> Trial:
        self.trial = Trial(self.stand, self.stand.product.dialect(), start, shared=True)
        self.trial.performance.open()
        return self.trial


@dataclass(frozen=True)
class SoakCase:
    """It draws all its luck from `soak.random`. One that is `long` is played only under --seconds, or by its id."""

    id: str
    title: str
    play: Callable[[Soak], object]
    units: int = 1
    needs: tuple[Capability, ...] = ()
    long: bool = False

    def as_case(self) -> Case:
        """For `stand.play`."""
        return Case(self.id, self.title, lambda stand: self.play(Soak(stand)), self.units, self.needs)
