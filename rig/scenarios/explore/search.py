"""Looks for a failure, and prefers what it has tried least in each situation."""

import re
from collections import Counter
from collections.abc import Callable, Hashable, Sequence
from contextlib import suppress
from functools import partial
from random import Random

from rig.core.errors import InputError, UnsupportedError, WayLostError
from rig.core.findings import UnitFailure
from rig.harness.stand import Stand
from rig.scenarios.dialect import Plain
from rig.scenarios.explore.draft import Draft, FailingDraft, Trial, attempt
from rig.scenarios.explore.random_actions import RandomActions
from rig.scenarios.phrases import read_time, write_time

_FAIR_CHANCE = 5  # trials
_CANDIDATES = 3  # for each move
_NUMBERED = re.compile(r"\S*[0-9]\S*")
_LONGEST_PATH = 60  # steps; a situation that takes more is not worth going back to


class Search:
    """Half of its trials start afresh. The rest go back, by the shortest way known, to a situation seldom seen."""

    def __init__(self, stand: Stand) -> None:
        self.stand, self._dialect = stand, stand.product.dialect()
        self._random = Random(stand.random.getrandbits(64))
        self._paths: dict[Hashable, Draft] = {}
        self._tried: Counter[tuple[Hashable, str]] = Counter()
        self.situations: Counter[Hashable] = Counter()
        self.checks: Counter[str] = Counter()
        self.trial: Trial | None = None
        self.failure: FailingDraft | None = None
        self.trials = self.steps = self.shots = 0

    @property
    def has_begun(self) -> bool:
        """Whether it has checked anything, or has had a fair chance to."""
        return bool(self.checks or (self.trial and self.trial.stand.checks) or self.trials >= _FAIR_CHANCE)

    def run(self, out_of_time: Callable[[], bool]) -> None:
        """Up to the first failure. Trials depend on the seed alone, so more time only adds to them."""
        while not (self.failure or out_of_time()):
            self.failure = self._try(out_of_time)

    def _try(self, out_of_time: Callable[[], bool]) -> FailingDraft | None:
        random, start = self._random, self._start()
        trial = self.trial = Trial(self.stand, self._dialect, start)
        random_actions, purpose = RandomActions(trial, random), random.choice((0.3, 0.6, 0.9))
        opened = False
        try:
            trial.performance.open()
            opened = True
            trial.play(start.steps)
            random_actions.follow(trial.steps)
            for _ in range(random.choice((8, 15, 30, 60))):
                if out_of_time():
                    break
                self._move(trial, random_actions, purpose)
            trial.finish()
        except UnitFailure as failure:
            return trial.failure(failure.finding)
        except (InputError, UnsupportedError):  # A step made no sense, or the manual does not say what it does.
            return None
        except WayLostError:  # Random input may lead to screens that no profile names.
            if not opened:
                raise
            return None
        finally:
            self.trials += 1
            self.steps += len(trial.steps)
            self.checks += trial.stand.checks
            self.shots += trial.performance.session.oracle.shots
        performance = trial.performance
        if start.given and (twin := self._dialect.draw_twin(performance.players, performance.began, random)):
            with suppress(UnsupportedError):
                return attempt(self.stand, self._dialect, trial.draft._replace(twin=twin), self.checks)
        return None

    def _start(self) -> Draft:
        random = self._random
        if self._paths and random.random() < 0.5:
            known = list(self._paths)
            (situation,) = random.choices(known, [self.situations[each] ** -1.5 for each in known])
            return self._paths[situation]
        return Draft(random.randrange(10_000), self._dialect.draw_given(random))

    def _move(self, trial: Trial, random_actions: RandomActions, purpose: float) -> None:
        random, performance = self._random, trial.performance
        performance.get_ready()
        situation = performance.session.oracle.situation
        self.situations[situation] += 1
        shortest = len(self._paths[situation].steps) if situation in self._paths else _LONGEST_PATH
        if len(trial.steps) < shortest:
            self._paths[situation] = trial.draft

        draw = partial(self._dialect.draw_steps, performance.players, random)
        candidates = [draw(), draw()] if random.random() < purpose else []
        candidates = list(filter(None, candidates)) or [random_actions.draw() for _ in range(_CANDIDATES)]
        steps = list(min(candidates, key=lambda each: self._tried[situation, _kind(each)]))
        self._tried[situation, _kind(steps)] += 1
        if "wait" in steps[0]:  # It was drawn as counted from now.
            elapsed = performance.session.now - performance.mark
            steps[0] = {"wait": write_time(read_time(steps[0]["wait"]) + elapsed)}
        random_actions.follow(steps)
        trial.play(steps)


def _kind(steps: Sequence[Plain]) -> str:
    """Who does what, without the where and the how long."""
    parts = (who if who == "wait" else f"{who} {words}" for step in steps for who, words in step.items())
    return " ".join(dict.fromkeys(_NUMBERED.sub("", part) for part in parts))
