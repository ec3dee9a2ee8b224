"""How a test ended: whose fault it was, its result, and its trace."""

import sysconfig
import traceback
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import replace
from pathlib import Path
from statistics import median_low
from typing import NamedTuple

import rig
from rig.core.errors import InputError, RigError, UnsupportedError
from rig.core.events import DARK, Lit, Observation
from rig.core.findings import EXPECT, Finding, UnitFailure
from rig.core.oracle import Oracle
from rig.core.results import Difference, Outcome, Result, Spread
from rig.core.trace import Recording, Trace
from rig.files import trace as trace_file
from rig.harness.session import Session
from rig.harness.stand import Stand

_PACKAGE = Path(rig.__file__).parent
_LIBRARIES = [sysconfig.get_path(name) for name in ("stdlib", "purelib", "platlib")]


class Ending(NamedTuple):
    outcome: Outcome
    message: str = ""
    finding: Finding | None = None


def ending(stand: Stand | None, error: BaseException | None, title: str = "") -> Ending:
    """`error` is what the test raised. A finding outweighs it, so that catching one does not hide it.

    A broken ruling does not outweigh the rig's own trouble: a rig that lost its way will have seen many differences.
    """
    finding = (stand and stand.fatal) or (error.finding if isinstance(error, UnitFailure) else None)
    if (
        finding is None
        and stand
        and (error is None or isinstance(error, UnsupportedError | InputError | AssertionError))
    ):
        finding = stand.finding
    if finding:
        return Ending("failed", finding.describe(title), finding)
    if error is None:
        if stand and stand.sessions and not stand.sessions[-1].finished:
            return Ending("error", "the test's last session was not judged to its end")
        return Ending("passed")
    if isinstance(error, UnsupportedError):
        return Ending("skipped", str(error))
    if isinstance(error, RigError):
        return Ending("error", str(error))
    if isinstance(error, KeyboardInterrupt):
        return Ending("cut off", str(error) or "stopped by Ctrl-C")
    if is_expectation(error):
        return unmet(str(error) or "an assertion failed", title)
    return Ending("error", "".join(traceback.format_exception(error, limit=-6)).rstrip())


def is_expectation(error: BaseException) -> bool:
    """Whether it is the test's own assertion. One inside the rig or a driver's library says nothing of the unit."""
    if not isinstance(error, AssertionError):
        return False
    frames = traceback.extract_tb(error.__traceback__)
    if not frames:
        return True
    last, file = frames[-1], Path(frames[-1].filename)
    # A library that asserts for its caller, as unittest and numpy.testing do, says `raise`.
    of_itself = (last.line or "").startswith("assert") and not last.name.startswith("test")
    return not (file.is_relative_to(_PACKAGE) or (of_itself and any(map(file.is_relative_to, _LIBRARIES))))


def unmet(expectation: str, title: str) -> Ending:
    return Ending("failed", "\n  ".join([f"{EXPECT.id} (rig): {EXPECT.text}", title, *expectation.splitlines()]))


def conclude(planned: Result, stand: Stand | None, end: Ending, out: Path | None, *, keep: bool = False) -> Result:
    """The trace goes under `out` if the test failed, broke or was stopped, and with `keep` in any case."""
    if stand is None:
        return result_of(planned, end, ())
    result = replace(
        result_of(planned, end, [session.oracle for session in stand.sessions]),
        checks=dict(stand.checks),
        differences=differences_of(stand.differences) if end.finding or end.outcome == "failed" else (),
        bench_time=sum(session.judged_until for session in stand.sessions),
        heat_maps=tuple(stand.heat_maps),
        notes=tuple(stand.notes),
        false_alarm=stand.false_alarm,
        scenario=stand.scenario,
    )
    if out and stand.sessions and (keep or end.outcome not in ("passed", "skipped")):
        return replace(result, trace=trace_file.keep_trace(trace_bytes(stand, end, planned.title), out, planned.id))
    return result


def differences_of(findings: Iterable[Finding]) -> tuple[Difference, ...]:
    once: dict[object, Difference] = {}
    for each in findings:
        once.setdefault(
            (each.requirement, each.topic), Difference(each.requirement, each.topic, each.expected, each.saw)
        )
    return tuple(once.values())


def result_of(planned: Result, end: Ending, oracles: Sequence[Oracle]) -> Result:
    durations = defaultdict[str, list[int]](list)
    for oracle in oracles:
        for name, times in oracle.durations.items():
            durations[name] += times
    return replace(
        planned,
        outcome=end.outcome,
        message=end.message,
        broke=end.finding.requirement if end.finding else EXPECT if end.outcome == "failed" else None,
        section=end.finding.section if end.finding else "",
        checks=dict(sum((oracle.checks for oracle in oracles), Counter[str]())),
        durations={name: Spread(len(ms), min(ms), median_low(ms), max(ms)) for name, ms in durations.items() if ms},
        games=sum(len(oracle.games) for oracle in oracles),
        shots=sum(oracle.shots for oracle in oracles),
    )


def trace_bytes(stand: Stand, end: Ending, title: str = "", unjudged: Sequence[Recording] = ()) -> bytes:
    """A file that `rig replay` reads. `unjudged` is what went before the stand's sessions."""
    sessions = [*(replace(each, judged=False) for each in unjudged), *map(_recording, stand.sessions)]
    product, finding = stand.product, end.finding
    lights = {DARK} | {
        event.value.light
        for session in sessions
        for event in session.events
        if isinstance(event, Observation) and isinstance(event.value, Lit)
    }
    for picture in (finding.expected_picture, finding.seen_picture) if finding else ():
        lights.update(picture.lights if picture else ())
    found_in = [
        number
        for number, session in enumerate(stand.sessions, len(unjudged))
        if finding and finding in (session.finding, *session.oracle.differences.values())
    ]
    trace = Trace(
        product.name,
        product.profile_text,
        title,
        stand.seed,
        stand.bench.info,
        product.face,
        [(light, product.look(light)) for light in sorted(lights)[:4096]],
        end.outcome,
        end.message[:100_000],
        finding,
        bool(found_in),
        sessions,
        product.manual_only,
        found_in[0] if found_in else None,
    )
    return trace_file.encode(trace)


def _recording(session: Session) -> Recording:
    who = tuple(session.oracle.who(unit) for unit in range(session.units))
    return Recording(session.seed, who, session.judged_until, session.finished, session.events, list(session.steps))
