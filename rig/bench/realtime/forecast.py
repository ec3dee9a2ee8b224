"""Will a run in real time finish? The bench is driven for a few seconds as a game would drive it."""

from rig.bench.realtime.base import Host
from rig.bench.realtime.free import FreeRunningBench
from rig.bench.realtime.hold_ups import LONGEST_STALL
from rig.bench.realtime.paced import PacedBench
from rig.core.diagnosis import Diagnosis
from rig.core.errors import BenchError
from rig.core.events import Power, Press

PART = "real time"
_TRIAL = 6000  # ms of the host's
_PACE = 150  # ms from one press to the next
_LATE_INPUT = 150  # ms of a stall; two such within seconds end a run
_SAFE_STRAIN = 0.6  # A run is far longer than the trial, so it will meet worse.
_QUIETEN = "close busy programs, raise the baud rate, set a USB adapter's latency timer to 1 ms, or change the cable"
_UPDATE = 'update the test port in the firmware: with its feature "timed", a stall does no harm'


def forecast(bench: FreeRunningBench | PacedBench, host: Host, key: int) -> Diagnosis:
    """It presses `key` over and over."""
    mend = _QUIETEN if "timed" in bench.features else f"{_UPDATE}; or {_QUIETEN}"
    try:
        pace = _trial(bench, host, key)
    except BenchError as error:
        return Diagnosis(PART, False, f"a run will not finish: {error}", mend)
    if isinstance(bench, PacedBench):
        return Diagnosis(PART, True, f"a run will finish, at {pace:.0%} of full speed: the units wait for the host")
    reach = LONGEST_STALL if bench.sends_ahead else bench.limit if bench.actuated else _LATE_INPUT
    stall = f"the longest stall was {bench.lead.longest_stall:.0f} ms"
    if bench.strain > _SAFE_STRAIN:
        return Diagnosis(
            PART, False, f"a run is unlikely to finish: {stall}, with a limit {bench.strain:.0%} used", mend
        )
    if bench.lead.longest_stall > reach:
        return Diagnosis(PART, False, f"a run is unlikely to finish: {stall}, and it allows for {reach:.0f} ms", mend)
    ahead = f", so inputs go {bench.lead.needed} ms ahead" if bench.sends_ahead and bench.lead.needed else ""
    return Diagnosis(PART, True, f"a run will finish: {stall}{ahead}")


def _trial(bench: FreeRunningBench | PacedBench, host: Host, key: int) -> float:
    """Returns the bench's time for each ms of the host's."""
    bench.reset(0)
    for unit in range(bench.info.units):
        bench.act(unit, Power(True, unit + 1))
    began, start = host.now(), bench.now
    while host.now() < began + _TRIAL:
        bench.act(0, Press(key, 40))
        end = bench.now + _PACE
        while bench.now < end:
            bench.run(end)
    pace = (bench.now - start) / (host.now() - began)
    bench.reset(0)
    return min(pace, 1)
