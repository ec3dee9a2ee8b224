"""Steps that suit any product, and that no author would write."""

from collections.abc import Callable
from random import Random

from rig.core.events import LinkCondition
from rig.scenarios.dialect import Plain
from rig.scenarios.explore.draft import Trial
from rig.scenarios.phrases import write_link, write_time

_EDGES = (-100, -31, -11, -6, -5, -4, -1, 0, 1, 10, 100)  # ms; a key acts only once it has been debounced
_PAUSES = (200, 500, 1000, 2000, 3100, 4000, 7000, 12_000)
_DELAYS = (5, 30, 100, 400, 1000)
_LONGEST_TIMER = 1_800_000


class RandomActions:
    """Each trial gets only some of the kinds, since a trial with all of them gets nowhere (swarm testing)."""

    def __init__(self, trial: Trial, random: Random) -> None:
        self._trial, self._random = trial, random
        self._dialect, self._session = trial.reading.dialect, trial.performance.session
        actors = [(actor, unit) for actor, unit in self._dialect.actors.items() if unit < self._session.units]
        # Two names for one unit's same keys are one actor.
        distinct = {(unit, *trial.reading.key_names(actor).values()): actor for actor, unit in reversed(actors)}
        self._actors = list(distinct.values())
        self._held: list[tuple[str, str]] = []
        self._link_is_sound = True
        capabilities = self._session.bench.info.capabilities
        chances: dict[Callable[[], list[Plain]], float] = {
            self._stray: 0.9,
            self._again: 0.7,
            self._edge: 0.7,
            self._pause: 0.7,
            self._hurry: 0.4,
            self._hold: 0.25,
            self._restart: 0.2,
            self._install: 0.2 * ("clips" in capabilities and bool(self._dialect.product.clips())),
            self._link: 0.45 * ("link-faults" in capabilities and self._session.units > 1),
        }
        self._kinds = [kind for kind, chance in chances.items() if random.random() < chance] or [self._stray]

    def draw(self) -> list[Plain]:
        return self._random.choice(self._kinds)()

    def follow(self, steps: list[Plain]) -> None:
        """These steps were chosen."""
        for step in steps:
            ((who, words),) = step.items()
            verb, _, key = str(words).partition(" ")
            if who == "link":
                self._link_is_sound = words == "sound"
            elif verb == "hold":
                self._held.append((who, key))
            elif verb == "release":
                self._held = [each for each in self._held if each != (who, key)]

    def _key(self, actor: str) -> str:
        return self._random.choice(list(self._trial.reading.key_names(actor)))

    def _stray(self) -> list[Plain]:
        actor = self._random.choice(self._actors)
        if self._dialect.product.face.dial is not None and self._random.random() < 0.6:
            return [{actor: self._random.choice(("push dial", "push dial", "turn dial 1", "turn dial -1"))}]
        return [{actor: f"press {self._key(actor)}"}]

    def _again(self) -> list[Plain]:
        """An earlier press, most often the last."""
        presses = [step for step in self._trial.steps[-20:] if str(*step.values()).startswith(("press", "push"))]
        if not presses:
            return self._stray()
        return [presses[-1] if self._random.random() < 0.6 else self._random.choice(presses)]

    def _input(self) -> list[Plain]:
        return self._random.choice((self._stray, self._again))()

    def _edge(self) -> list[Plain]:
        now = self._session.now
        if not (timers := [time for time in self._session.oracle.timers if now < time < now + _LONGEST_TIMER]):
            return self._pause()
        return [_wait(max(0, self._random.choice(timers) + self._random.choice(_EDGES) - now)), *self._input()]

    def _pause(self) -> list[Plain]:
        return [_wait(self._random.choice(_PAUSES))]

    def _hurry(self) -> list[Plain]:
        """Two inputs almost at once: the same on two units, if there are two."""
        (first,) = self._input()
        ((actor, words),) = first.items()
        others = [each for each in self._actors if each != actor]
        second = [{self._random.choice(others): words}] if others and self._random.random() < 0.6 else self._stray()
        return [first, _wait(self._random.choice((0, 0, 1, 2, 5, 20, 60))), *second]

    def _hold(self) -> list[Plain]:
        if self._held and self._random.random() < 0.7:
            actor, key = self._random.choice(self._held)
            return [{actor: f"release {key}"}]
        actor = self._random.choice(self._actors)
        return [{actor: f"hold {self._key(actor)}"}]

    def _restart(self) -> list[Plain]:
        actor = self._random.choice(self._actors)
        return [{actor: "power off"}, *(self._pause() if self._random.random() < 0.4 else []), {actor: "power on"}]

    def _install(self) -> list[Plain]:
        clip = self._random.choice(list(self._dialect.product.clips()))
        length = self._random.choice((100, 700, 3000, 10_000))
        return [{self._random.choice(self._actors): f"install {clip} {write_time(length)}"}]

    def _link(self) -> list[Plain]:
        random = self._random
        if not self._link_is_sound and random.random() < 0.6:
            return [{"link": "sound"}]
        share, delay = random.choice((0.1, 0.3, 0.5)), random.choice(_DELAYS)
        if random.random() < 0.3:
            return [{"link": "unplug"}, *self._pause(), *([{"link": "sound"}] if random.random() < 0.7 else [])]
        conditions = (
            LinkCondition(lose=share),
            LinkCondition(repeat=random.choice((share, 1))),
            LinkCondition(corrupt=share),
            LinkCondition(delay=delay),
            LinkCondition(True, 0.1, 0.1, 0.1, delay),
        )
        return [{"link": write_link(random.choice(conditions))}]


def _wait(duration: int) -> Plain:
    return {"wait": write_time(duration)}
