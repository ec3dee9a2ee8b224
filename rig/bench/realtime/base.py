"""What both real-time benches have: the units, the host's clock, the link's cable and the events not yet returned."""

import time
from collections.abc import Callable, Sequence

from rig.bench.cable import Cable
from rig.bench.realtime.unit import OwnClockUnit
from rig.core.backlog import Backlog
from rig.core.bench import BenchInfo, Capability
from rig.core.errors import BenchError
from rig.core.transport import UnitDiedError
from rig.drivers.port import Port

_SHARED_FEATURES: tuple[Capability, ...] = ("seed", "clips", "test", "switches")


class Host:
    """The computer's clock, in ms. A test gives one of its own: `timer` and `sleep` work in seconds."""

    def __init__(self, timer: Callable[[], float], sleep: Callable[[float], None]) -> None:
        self._timer, self._sleep = timer, sleep

    def now(self) -> float:
        return 1000 * self._timer()

    def sleep(self, duration: float) -> None:
        self._sleep(max(duration, 0) / 1000)


COMPUTER = Host(time.perf_counter, time.sleep)


class OwnClockBench:
    """`limit` is the most uncertainty that an event may have."""

    def __init__(
        self, name: str, ports: Sequence[Port], host: Host, *, tunnel: bool, emulated: bool, limit: int
    ) -> None:
        self._computer, self._epoch, self.limit = host, host.now(), limit
        self._units = [OwnClockUnit(number, port, self._host) for number, port in enumerate(ports)]
        self.features = frozenset.intersection(*(unit.greeting.features for unit in self._units))
        self._tunnel = tunnel and len(ports) > 1
        for needed in ("real", "tunnel") if self._tunnel else ("real",):
            if needed not in self.features:
                raise BenchError(f"the bench {name} needs units whose test port has the feature {needed}")
        capabilities: list[Capability] = [each for each in _SHARED_FEATURES if each in self.features]
        if self._tunnel:
            capabilities.append("link-faults")
        builds = tuple(unit.greeting.build for unit in self._units)
        self.info = BenchInfo(name, builds, frozenset(capabilities), emulated)
        self._begin(0)

    def _begin(self, seed: int) -> None:
        self.now = self.horizon = 0
        self._known = -1  # the time up to which all that every unit did has been fetched
        self._epoch = self._computer.now()
        self._cable, self._backlog = Cable(seed), Backlog()

    def reset(self, seed: int) -> None:
        for unit in self._units:
            try:
                unit.reset()
            except UnitDiedError:  # while nobody was watching
                unit.reset()
        self._begin(seed)

    def frames_sent(self, unit: int) -> int:
        return self._cable.sent[unit]

    def close(self) -> None:
        for unit in self._units:
            unit.port.transport.close()

    def _host(self) -> float:
        """The host's ms since the reset."""
        return self._computer.now() - self._epoch

    def _carry(self, sender: OwnClockUnit, sent: float, frame: bytes) -> None:
        self._cable.sent[sender.number] += 1
        for peer in self._units:
            if peer is not sender and peer.powered:
                peer.receive(self._cable.carry(frame, sender.number), sent)
