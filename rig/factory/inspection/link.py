"""The link, both ways: to the bench's own console if it has one, or else through a loopback plug."""

from itertools import zip_longest

from rig.core.errors import BenchError
from rig.core.events import Power, Transmit
from rig.factory.inspection.results import CheckResult, Guide, defect
from rig.factory.messages import Message
from rig.sensors.test_mode import Tester, probes

# Every bit alone, set and clear, and the patterns with the most and the fewest edges.
_PATTERN = bytes([*(1 << bit for bit in range(8)), *(0xFF ^ 1 << bit for bit in range(8)), 0x55, 0xAA, 0x00, 0xFF]) * 3
_TRANSIT, _PATIENCE = 200, 1000  # ms


def check_link(tester: Tester, operator: Guide | None) -> CheckResult:
    unit = tester.unit
    peer = 1 - unit if tester.bench.info.units > 1 else unit
    for each in {unit, peer}:
        tester.boot(each)
    ways = {"sent": (unit, peer), "received": (peer, unit)} if peer != unit else {"errors": (unit, unit)}
    errors = {way: _errors(tester, *ends) for way, ends in ways.items()}
    if peer != unit:
        tester.act(Power(False), peer)
    values = {"link errors": float(sum(errors.values()))}
    if not any(errors.values()):
        return CheckResult(values)
    # A missing plug looks just like a dead port. The fixture is known to be sound if the rig itself is the cable.
    if "link-faults" not in tester.bench.info.capabilities:
        what = "cable to the bench's own console" if peer != unit else "loopback plug"
        if not operator:
            lost = f"{max(errors.values())} of {len(_PATTERN)} bytes were lost or wrong"
            raise BenchError(f"{lost}, and nothing shows that the fixture is sound; check the link's {what}")
        if not operator.confirm(Message("question.plugged")):
            raise BenchError(f"the link's {what} was not plugged in")
    message = Message("link.errors" if peer != unit else "link.loop errors", count=len(_PATTERN), **errors)
    kind = "dead" if max(errors.values()) == len(_PATTERN) else "corrupting"
    return CheckResult(values, [defect("link", kind, message)])


def _errors(tester: Tester, sender: int, receiver: int) -> int:
    tester.act(Transmit(_PATTERN), sender)
    arrived, end = b"", tester.bench.now + _PATIENCE
    while len(arrived) < len(_PATTERN) and tester.bench.horizon < end:
        parts = [probe.detail for _, probe in probes(tester.wait(_TRANSIT), receiver, "received")]
        arrived += b"".join(part for part in parts if isinstance(part, bytes))
    return sum(sent != got for sent, got in zip_longest(_PATTERN, arrived))
