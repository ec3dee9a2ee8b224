"""Judges the frames and sound in a file of evidence again, as the station would today."""

from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from rig.core.errors import BenchError, InputError
from rig.core.face import Face
from rig.factory.evidence.archive import Evidence, StepResult
from rig.factory.inspection import CheckResult, Limits, checks_for
from rig.factory.inspection.acoustic import judge_again
from rig.factory.inspection.checks import hold_to_limits
from rig.factory.inspection.optical import judge_panel
from rig.factory.records.results import Outcome
from rig.sensors.camera.panel import panel_of


class ReplayedStep(NamedTuple):
    """`now` is None for a step that neither the camera nor the microphone judges. It stands as it was recorded."""

    then: StepResult
    now: StepResult | None
    values: dict[str, float]

    @property
    def result(self) -> StepResult:
        return self.now or self.then


class Replay(NamedTuple):
    steps: list[ReplayedStep]
    trouble: str

    @property
    def outcome(self) -> Outcome:
        """Only a test whose every step was run can pass."""
        outcomes = {step.result.outcome for step in self.steps}
        if self.trouble or outcomes - {Outcome.PASS, Outcome.FAIL, Outcome.NOT_RUN}:
            return Outcome.ERROR
        if Outcome.FAIL in outcomes:
            return Outcome.FAIL
        return Outcome.PASS if outcomes == {Outcome.PASS} and any(step.now for step in self.steps) else Outcome.ERROR


def replay_evidence(evidence: Evidence, path: Path, face: Face, limits: Limits | None = None) -> Replay:
    """By the limits of the test, unless others are given. Of a step's several tries, the last counts."""
    captures, checks = evidence.captures, {check.name: check for check in checks_for(face, linked=False)}
    usual = {name: (low, high) for check in checks.values() for name, _, low, high in check.readings}
    bounds = {**usual, **(evidence.heading.limits if limits is None else limits)}
    if captures.films and not (face.lights and captures.films[-1].panel == panel_of(face)):
        raise InputError(f"its frames are not of the lights of {evidence.heading.product}", path)
    judged: dict[str, tuple[StepResult, dict[str, float]]] = {}
    not_run = {step.name for step in evidence.heading.steps if step.outcome == Outcome.NOT_RUN}

    def judge(names: tuple[str, ...], measure: Callable[[], dict[str, CheckResult]]) -> None:
        try:
            results = measure()
            for name in filter(checks.__contains__, names):
                result = hold_to_limits(checks[name], results[name], bounds)
                outcome = Outcome.FAIL if result.defects else Outcome.PASS
                judged[name] = StepResult(name, outcome, [each.text for each in result.defects]), result.values
        except BenchError as error:
            if names[0] not in not_run:  # It began beside a step that ended the test, so its recording is partial.
                judged[names[0]] = StepResult(names[0], Outcome.ERROR, [str(error)]), {}
        except InputError as error:
            raise InputError(error.cause, path) from None

    if captures.films:
        judge(("lights", "screen"), lambda: judge_panel(captures.films[-1].replay, face, bounds))
    if captures.sweeps:
        judge(("speaker", "clock"), lambda: judge_again(captures.sweeps[-1], bounds))
    steps = [ReplayedStep(step, *judged.get(step.name, (None, {}))) for step in evidence.heading.steps]
    return Replay(steps, evidence.heading.trouble)
