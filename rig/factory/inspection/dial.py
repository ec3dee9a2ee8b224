"""The dial, turned both ways through its own switches."""

from rig.core.errors import BenchError
from rig.core.events import Turn
from rig.factory.inspection.results import CheckResult, Guide, defect
from rig.factory.messages import Message
from rig.sensors.test_mode import Tester, probes

_WAYS = {1: "clockwise", -1: "anticlockwise"}
_BY_ACTUATOR, _BY_HAND = 24, 10  # detents each way
_PITCH = 20  # ms from one of the actuator's detents to the next
_PATIENCE, _PAUSE = 15_000, 1500  # ms before the operator's first detent, and after the last
_GLANCE = 100


def check_dial(tester: Tester, operator: Guide | None) -> CheckResult:
    tester.boot()
    turned = _BY_HAND if operator else _BY_ACTUATOR
    seen = {way: _prompt(tester, operator, way) if operator else _turn(tester, way) for way in _WAYS}
    miscounted = sum(abs(turned - detents.count(way)) + detents.count(-way) for way, detents in seen.items())
    values = {"detents miscounted": float(miscounted)}
    if not miscounted:
        return CheckResult(values)
    if operator and not operator.confirm(Message("question.turned", count=turned)):
        raise BenchError("the operator did not turn the dial as asked")
    counted = {_WAYS[way]: way * sum(detents) for way, detents in seen.items()}
    if max(counted.values()) < 0:
        return CheckResult(values, [defect("dial", "reversed", Message("dial.reversed"))])
    kind = "skipping" if any(seen.values()) else "dead"
    return CheckResult(values, [defect("dial", kind, Message("dial.miscounts", turned=turned, **counted))])


def _detents(tester: Tester, duration: int) -> list[int]:
    return [int(probe.detail) for _, probe in probes(tester.wait(duration), tester.unit, "detent")]


def _turn(tester: Tester, way: int) -> list[int]:
    seen = []
    for _ in range(_BY_ACTUATOR):
        tester.act(Turn(way, switch=True))
        seen += _detents(tester, _PITCH)
    return seen + _detents(tester, _GLANCE)


def _prompt(tester: Tester, operator: Guide, way: int) -> list[int]:
    operator.guide(Message(f"prompt.turn {_WAYS[way]}", count=_BY_HAND), frozenset())
    seen: list[int] = []
    waited = 0
    while waited < (_PATIENCE if len(seen) < _BY_HAND else _PAUSE) and len(seen) < 10 * _BY_HAND:
        detents = _detents(tester, _GLANCE)
        seen, waited = seen + detents, 0 if detents else waited + _GLANCE
    operator.guide("", frozenset())
    return seen
