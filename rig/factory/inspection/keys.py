"""Every key, through its own switch: worked by the bench's actuator, or else by the operator."""

from collections import defaultdict
from collections.abc import Iterable
from itertools import pairwise

from rig.core.errors import BenchError
from rig.core.events import DARK, NEVER, Event, Illuminate, Light, Press, Stimulus
from rig.core.face import Face
from rig.factory.inspection.results import CheckResult, Guide, PartDefect
from rig.factory.messages import Message
from rig.sensors.test_mode import Tester, probes

_HOLD, _PITCH = 35, 36  # ms that the actuator holds a key, and from one press to the next
_CHATTER = 14  # ms: edges closer than this are one bounce
_AFTERMATH = 150  # ms after a press in which its key may still move
_PATIENCE = 15_000  # ms with no new key, after which the operator is asked
_GLANCE = 100
_UNPRESSED = Light(0, 0, 120)


def check_keys(tester: Tester, operator: Guide | None, most_bounce: float | None) -> CheckResult:
    first, face = len(tester.events), tester.face
    closed_at_start = _closed(tester.boot(), tester.unit)
    if operator:
        _prompt(tester, operator, closed_at_start)
    else:
        for key in range(len(face.keys)):
            tester.act(Press(key, _HOLD, switch=True))
            tester.wait(_PITCH)
    tester.wait(_AFTERMATH if not operator else 1000)
    events = tester.events[first:]
    edges: defaultdict[int, list[int]] = defaultdict(list)
    for time, probe in probes(events, tester.unit, "closed", "opened"):
        edges[int(probe.detail)].append(time)
    if not edges and not operator:
        raise BenchError("no key closed under the actuator; check that the unit is seated, and the plungers reach it")
    bounces = {key: _bounce(times) for key, times in edges.items()}
    stuck = _closed(events, tester.unit) | (set() if operator else closed_at_start)
    verdicts = {key.number: "dead" for key in face.keys if key.number not in edges}
    verdicts |= dict.fromkeys(stuck, "stuck")
    if operator:
        _make_sure(operator, face, verdicts)
    else:
        verdicts = dict.fromkeys(_out_of_turn(events, edges), "crossed") | verdicts
    for key, bounce in bounces.items():
        if most_bounce is not None and bounce > most_bounce:
            verdicts.setdefault(key, "bouncing")
    if strangers := [key for key in verdicts if key >= len(face.keys)]:
        raise BenchError(f"the test port reports key {strangers[0]}, which this product does not have")
    defects = []
    for key, kind in sorted(verdicts.items()):
        values: dict[str, float | str] = {"ms": bounces[key], "limit": f"{most_bounce:g}"} if kind == "bouncing" else {}
        name, message = face.keys[key].name, Message(f"key.{kind}", **values)
        defects.append(PartDefect("keys", kind, f"key {name}: {message}", (name,), message=message))
    return CheckResult({"faulty keys": len(defects), "longest bounce": max(bounces.values(), default=0)}, defects)


def _closed(events: list[Event], unit: int) -> set[int]:
    """The keys that these events leave closed."""
    last = {int(probe.detail): probe.kind for _, probe in probes(events, unit, "closed", "opened")}
    return {key for key, kind in last.items() if kind == "closed"}


def _bounce(edges: list[int]) -> int:
    longest = run = 0
    for before, after in pairwise(edges):
        run = run + after - before if after - before < _CHATTER else 0
        longest = max(longest, run)
    return longest


def _out_of_turn(events: list[Event], edges: dict[int, list[int]]) -> Iterable[int]:
    """A key's turn lasts until the next press, however slow the actuator or the host was."""
    presses = [(e, e.action.key) for e in events if isinstance(e, Stimulus) and isinstance(e.action, Press)]
    ends = [press.time + press.uncertainty for press, _ in presses[1:]]
    for (press, key), end in zip(presses, [*ends, NEVER], strict=True):
        times, start = edges.get(key), press.time - press.uncertainty - 1
        if times and (not start <= times[0] < end or times[-1] > end + _AFTERMATH - _PITCH):
            yield key


def _prompt(tester: Tester, operator: Guide, closed: set[int]) -> None:
    """Until every key has been pressed, or none has been for a while. Those still to press are lit."""
    face, waited = tester.face, 0
    remaining = {key.number for key in face.keys}
    text = Message("prompt.press keys")
    if face.lights:
        tester.act(Illuminate(_UNPRESSED))
    operator.guide(text, frozenset(remaining))
    while remaining - closed and waited < _PATIENCE:
        waited += _GLANCE
        pressed = remaining & {int(probe.detail) for _, probe in probes(tester.wait(_GLANCE), tester.unit, "opened")}
        if pressed:
            remaining, waited = remaining - pressed, 0
            closed = closed - pressed
            if lit := bytes(sorted(key for key in pressed if key < face.lights)):
                tester.act(Illuminate(DARK, lit))
            operator.guide(text, frozenset(remaining))
    operator.guide("", frozenset())


def _make_sure(operator: Guide, face: Face, verdicts: dict[int, str]) -> None:
    for wanted, question in (("dead", "question.pressed"), ("stuck", "question.resting")):
        names = [key.name for key in face.keys if verdicts.get(key.number) == wanted]
        listed = ", ".join(names[:12]) + (f" (+{len(names) - 12})" if len(names) > 12 else "")
        if names and not operator.confirm(Message(question, keys=listed)):
            raise BenchError(f"the operator did not finish with the keys: {listed}")
