"""Plays the product's own tests on one build, and gives the other the same inputs."""

from collections import Counter
from collections.abc import Callable, Hashable, Iterable
from contextlib import suppress
from itertools import cycle
from random import Random
from typing import NamedTuple

from rig.core.errors import BenchError, InputError, RigError
from rig.core.events import Event, Observation, Stimulus
from rig.core.findings import UnitFailure
from rig.diff.alignment import Marks
from rig.diff.builds import Build, Inputs
from rig.diff.moments import marks_in
from rig.files.words import fold, quoted
from rig.harness.product import Case, Product
from rig.harness.session import Session
from rig.scenarios.script import library, load_scripts

AFTERWARDS = 7_000  # ms that are watched after a session's end, for what a last input set going


class Disagreement(NamedTuple):
    inputs: Inputs
    old: list[Event]
    new: list[Event]


def cases_for(product: Product, text: str) -> list[Case]:
    """The library's scenarios and the matrix, or those with this text in their ids."""
    cases = list(product.cases())
    Random(0).shuffle(cases)  # so that a slow machine leaves out no board or mode as a whole
    cases.sort(key=lambda case: case.configuration is None)
    scripts = load_scripts(product) if library(product).exists() else []
    if chosen := [case for case in (*scripts, *cases) if fold(text) in fold(case.id)]:
        return chosen
    raise InputError(f"no test has {quoted(text)} in its id; rig matrix --list and rig run --list show them")


class SideBySide:
    """The builds take turns to lead, since a player follows the build in front of it, and the other may be slower.

    `led` counts, for each build, the sessions that it led in which it showed a mark.
    """

    def __init__(self, product: Product, old: Build, new: Build) -> None:
        self._product, self._builds = product, (old, new)
        self.marks: Marks = (set(), set())
        self.led = Counter[Hashable](), Counter[Hashable]()
        self.disagreements: list[Disagreement] = []
        self.sessions = self.inputs = self.shots = self.agreed = self.left_out = 0

    def run(self, cases: Iterable[Case], out_of_time: Callable[[], bool]) -> None:
        for leader, case in zip(cycle((0, 1)), cases):
            if out_of_time():
                self.left_out += 1
            elif not self._lead(leader, case):
                self._lead(1 - leader, case)

    def _lead(self, leader: int, case: Case) -> bool:
        """Whether the case was played to its end. Its verdict is the business of `rig matrix`."""
        build, whole = self._builds[leader], False
        stand = build.target.stand(self._product, build.bench, case.id)
        with suppress(UnitFailure, RigError):  # A bench that is really broken fails the replay too.
            stand.require(*case.needs, units=case.units)
            case.play(stand)
            whole = True
        for session in reversed(stand.sessions):  # The bench is still in the last.
            self._follow(leader, session, live=whole and session is stand.sessions[-1])
        return whole

    def _follow(self, leader: int, session: Session, *, live: bool) -> None:
        stimuli = tuple(event for event in session.events if isinstance(event, Stimulus))
        if not stimuli:
            return
        inputs = Inputs(session.seed, stimuli, max(session.judged_until, stimuli[-1].time) + AFTERWARDS)
        led = session.events + self._builds[leader].run(inputs.until) if live else None
        followed = self._replay(self._builds[1 - leader], inputs)
        if led != followed:  # A replay may order the events of one instant otherwise than a player does.
            led = self._replay(self._builds[leader], inputs)
        old, new = (followed, led) if leader else (led, followed)
        for side, events in enumerate((old, new)):
            marks = marks_in(events)
            self.marks[side].update(marks)
            self.led[side].update(marks if side == leader else ())
        self.sessions += 1
        self.inputs += len(stimuli)
        self.shots += session.oracle.shots
        if old == new:
            self.agreed += len({event[:3] for event in old if isinstance(event, Observation)})
        else:
            self.disagreements.append(Disagreement(inputs, old, new))

    @staticmethod
    def _replay(build: Build, inputs: Inputs) -> list[Event]:
        try:
            return build.replay(inputs)
        except BenchError as error:
            raise BenchError(f"{build.name}: {error}") from None
