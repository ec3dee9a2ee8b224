"""Runs a plan on one unit after another, in a child pytest that has collected the steps before the unit comes.

The station sends `plan` once, and then for each unit `unit`, any `answer` and perhaps `stop`. The child, whose end is
rig.factory.worker.plugin, sends `ready` or `refused`; `began`, any `prompt` and `tried` for each try; and last `end`.
A child that does not reach `end` has passed nothing, and this end then switches the supply off.
"""

import base64
import json
import os
import signal
import subprocess
import threading
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from rig.core.errors import BenchError, InputError, RigError
from rig.factory.plan import Plan, digest_of
from rig.factory.records.document import load_try
from rig.factory.records.results import Outcome, Step, Try
from rig.factory.worker.child import Child, start_child

_EDITED = "a suite of the plan has been edited; start again, so that records name the right plan"
_STARTING_S = 300
GRACE_S = 20  # to switch off, after a stop


@dataclass(frozen=True)
class Prompt:
    text: str
    keys: tuple[str, ...]
    question: bool
    kind: str = ""  # of rig.factory.messages, if the rig wrote the text
    values: Mapping[str, float | str] = field(default_factory=dict)


@dataclass
class StepProgress:
    """One unit's test so far. Other threads may read it."""

    steps: dict[str, Step]
    running: str = ""
    prompt: Prompt | None = None
    stopped: tuple[Outcome, str] | None = None
    trouble: str = ""
    aborted: bool = False
    firmware: str = ""
    instruments: list[tuple[str, str]] = field(default_factory=list)
    unsensed: list[str] = field(default_factory=list)
    trace: bytes = b""

    def add(self, name: str, attempt: Try) -> None:
        self.steps[name] = Step(name, (*self.steps[name].tries, attempt))
        self.running, self.prompt = "", None


class Worker:
    """One thread calls `prepare` and `test` in turn. Any thread may call `stop` and `answer`.

    `steps` and `label`, which names the plan and all of its code in a record, are final once `prepare` has returned.
    With `only_one` unit to come, the child tests it itself and makes no copy.
    """

    def __init__(self, plan: Plan, *, attended: bool, only_one: bool = False) -> None:
        self.plan, self._manner = plan, {"attended": attended, "only_one": only_one}
        self.steps: list[str] = []
        self.label = plan.label()
        self._digests: dict[str, str] | None = None
        self._process: Child | None = None
        self._ready = False
        self._testing: StepProgress | None = None
        self._killer: threading.Timer | None = None
        self._lock = threading.RLock()

    def prepare(self) -> None:
        """Return once a child is waiting for a unit."""
        if self._ready and self._process and self._process.poll() is None:
            return
        deadline = _timer(_STARTING_S, self._kill)
        try:
            message = self._receive() if self._process and not self._ready else None
            if message is None:
                self.launch()
                message = self._receive()
        finally:
            deadline.cancel()
        if message is None or message["kind"] != "ready":
            self.close()
            if message:
                raise InputError(message["cause"])
            raise BenchError("pytest did not start; what it said is on standard error")
        if self._digests is not None and message["label"] != self.label:
            self.close()
            raise BenchError(_EDITED)
        self.steps, self.label, self._digests, self._ready = (
            message["steps"],
            message["label"],
            message["digests"],
            True,
        )

    def edited(self) -> list[Path]:
        """The files of the plan's code that are no longer as they were at the first `prepare`."""
        return [Path(path) for path, digest in (self._digests or {}).items() if digest_of(Path(path)) != digest]

    def test(
        self, progress: StepProgress, serial: str, target: Mapping[str, Any], evidence: Mapping[str, Any] | None = None
    ) -> None:
        """Fill in `progress`, and return once the unit is switched off. `evidence` has a `folder` and a `record`."""
        self.prepare()
        with self._lock:
            if progress.stopped:
                return _conclude(progress)
            self._testing, self._ready = progress, False
            self._send("unit", serial=serial, target=target, evidence=evidence)
        late = f"the test took longer than the plan's timeout of {self.plan.timeout_s:g} s"
        deadline = _timer(self.plan.timeout_s, lambda: self.stop(progress, late, Outcome.ERROR))
        switched_off = False
        try:
            switched_off = self._follow(progress)
        except BaseException:
            self.close()
            raise
        finally:
            deadline.cancel()
            with self._lock:
                self._testing = None
                if self._killer:
                    self._killer.cancel()
            if not switched_off:
                progress.trouble += f"; {_switch_off(target['bench'])}"
        return _conclude(progress)

    def stop(self, progress: StepProgress, why: str, outcome: Outcome = Outcome.ABORTED) -> None:
        with self._lock:
            if progress.stopped:
                return
            progress.stopped = (outcome, why)
            if self._testing is progress:
                self._send("stop")
                self._killer = _timer(GRACE_S, self._kill)

    def answer(self, progress: StepProgress, yes: bool) -> bool:
        """Whether a question was waiting."""
        with self._lock:
            if self._testing is not progress or not (progress.prompt and progress.prompt.question):
                return False
            progress.prompt = None
            self._send("answer", yes=yes)
            return True

    def close(self) -> None:
        """A child leaves when its input ends."""
        if process := self._process:
            assert process.stdin
            assert process.stdout
            with self._lock, suppress(OSError):
                process.stdin.close()
            with suppress(subprocess.TimeoutExpired):
                process.wait(GRACE_S)
            if process.poll() is None:
                self._kill()
            process.wait()
            process.stdout.close()
        self._process, self._ready = None, False

    def launch(self, spare: Child | None = None) -> None:
        """Give the plan to a new child, and do not wait for it. `prepare` does this if there is none."""
        self.close()
        if self.edited():
            raise BenchError(_EDITED)
        plan, self._process = self.plan, spare or start_child()
        self._send("plan", text=plan.text, path=str(plan.path), variant=plan.variant, **self._manner)

    def _follow(self, progress: StepProgress) -> bool:
        """Whether the child has switched the unit off."""
        while message := self._receive():
            match message["kind"]:
                case "began":
                    progress.running = message["step"]
                case "tried":
                    progress.add(message["step"], load_try(message["result"]))
                case "prompt":
                    prompt = Prompt(message["text"], tuple(message["keys"]), message["question"], *message["made_of"])
                    progress.prompt = prompt if prompt.text or prompt.question else None
                case "end":
                    for name in ("trouble", "aborted", "firmware", "instruments", "unsensed"):
                        setattr(progress, name, message[name])
                    progress.trace = base64.b64decode(message["trace"])
                    return bool(message["off"])
                case _:  # the next child is ready, so this one left with no `end`
                    break
        self.close()
        progress.trouble = "the test's process died"
        if progress.running:
            progress.add(progress.running, Try(Outcome.ERROR, message="it did not finish"))
        return False

    def _send(self, kind: str, **content: object) -> None:
        with self._lock, suppress(OSError, ValueError):  # a child that has died shows by the end of its output
            if self._process and self._process.stdin:
                self._process.stdin.write(json.dumps({"kind": kind, **content}).encode() + b"\n")
                self._process.stdin.flush()

    def _receive(self) -> dict[str, Any] | None:
        line = self._process.stdout.readline() if self._process and self._process.stdout else b""
        return dict(json.loads(line)) if line.endswith(b"\n") else None

    def _kill(self) -> None:
        with suppress(OSError):
            if (process := self._process) and hasattr(os, "killpg"):
                os.killpg(process.pid, signal.SIGKILL)
            elif process:
                process.kill()


def _switch_off(bench: str) -> str:
    """What to tell the operator."""
    from rig.bench.file import read_bench
    from rig.bench.power import switch_off

    try:
        has_supply = switch_off(read_bench(bench))
    except RigError as error:
        return f"THE SUPPLY MAY STILL BE ON, so check that the unit is switched off: {error}"
    return "the supply has been switched off" if has_supply else "check that the unit is switched off"


def _conclude(progress: StepProgress) -> None:
    """The child cannot tell a timeout, which is the bench's trouble, from a person's stop."""
    progress.running, progress.prompt = "", None
    if not progress.stopped:
        return
    outcome, why = progress.stopped
    also = "" if progress.trouble.startswith("stopped by") else progress.trouble
    progress.trouble, progress.aborted = "; ".join(filter(None, (why, also))), outcome is Outcome.ABORTED
    for name, step in list(progress.steps.items()):
        if step.outcome is Outcome.ABORTED:
            progress.steps[name] = Step(name, (*step.tries[:-1], replace(step.tries[-1], ended=outcome)))


def _timer(seconds: float, call: Any) -> threading.Timer:
    timer = threading.Timer(seconds, call)
    timer.daemon = True
    timer.start()
    return timer
