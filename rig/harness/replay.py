"""Judges a trace again. It passes only if the test passed and the oracle, given all that was seen, still agrees."""

from dataclasses import replace

from rig.core.findings import UnitFailure
from rig.core.oracle import Oracle
from rig.core.results import Result
from rig.core.trace import Trace
from rig.harness.conclusion import Ending, differences_of, result_of
from rig.harness.product import Product
from rig.harness.session import judge


def replay(trace: Trace, product: Product) -> tuple[Result, Trace]:
    """The result, and the trace as it now stands: with this verdict, and up to the session that failed."""
    oracles: list[Oracle] = []
    reached = []
    try:
        for session in trace.sessions:
            reached.append(session)
            if not session.judged:
                continue
            oracles.append(product.oracle(virtual="virtual" in trace.bench.capabilities))
            judge(oracles[-1], session.events)
            oracles[-1].advance(session.judged_until)
    except UnitFailure as failure:
        end, by_oracle = Ending("failed", failure.finding.describe(trace.title), failure.finding), True
    else:
        end, by_oracle = _without_finding(trace, oracles), False
    differences = [each for oracle in oracles for each in oracle.differences.values()]
    if differences and not by_oracle and not (trace.finding and not trace.by_oracle):
        end, by_oracle = Ending("failed", differences[0].describe(trace.title), differences[0]), True
    judged = replace(
        trace,
        profile=product.profile_text,
        outcome=end.outcome,
        message=end.message,
        finding=end.finding,
        by_oracle=by_oracle,
        sessions=reached,
        manual_only=product.manual_only,
        failed_session=trace.failed_session if end.finding == trace.finding else None,
    )
    result = result_of(Result(trace.title, trace.title, differences=differences_of(differences)), end, oracles)
    return replace(result, bench_time=sum(session.judged_until for session in judged.sessions)), judged


def _without_finding(trace: Trace, oracles: list[Oracle]) -> Ending:
    if trace.by_oracle:
        return Ending("error", "the recorded failure is no longer found, but the trace stops there; run the test again")
    if trace.outcome == "failed" or trace.finding:
        return Ending(
            "failed", f"{trace.message}\n  (as recorded: the test found this, and not the oracle)", trace.finding
        )
    if trace.outcome != "passed":
        return Ending("error", f"nothing is wrong as far as the trace goes, but the test did not end: {trace.message}")
    finished = all(session.finished for session in trace.sessions if session.judged)
    if not finished or not all(oracle.settled for oracle in oracles):
        return Ending("error", "the trace ends before its last inputs can be judged")
    if not any(oracle.checks.total() for oracle in oracles):
        return Ending("error", "the trace holds nothing to check")
    whole = all(session.judged for session in trace.sessions)
    return Ending("passed", "" if whole else "the game was judged again; the inspection passed as it was recorded")
