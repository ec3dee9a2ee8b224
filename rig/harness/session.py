"""One timeline, from power-on: every event is kept, and judged as it comes."""

from collections.abc import Callable, Iterable, Sequence
from random import Random
from typing import NamedTuple

from rig.core.bench import LACKING, Bench, Capability, Typist
from rig.core.errors import BenchError, InputError, UnsupportedError
from rig.core.events import Action, Death, Event, InstallClip, LinkCondition, Observation, Power, Press, Stimulus
from rig.core.findings import ALIVE, Finding, UnitFailure
from rig.core.oracle import Oracle
from rig.core.panel import PanelState
from rig.core.transport import UnitDiedError
from rig.harness.autopsy import last_moments
from rig.harness.product import Product

SHORTEST_CLIP = 100
MOST_EVENTS = 2_000_000
_LONGEST_SETTLING = 300_000  # a talking console may speak for minutes


class Note(NamedTuple):
    """What was done, in words, for the reader of a failure."""

    time: int
    unit: int | None
    text: str


def judge(oracle: Oracle, events: Iterable[Event]) -> None:
    for event in events:
        if type(event) is Stimulus:
            oracle.advance(event.time)  # what fell due at this instant came before the rig acted
        elif type(event) is Observation and type(event.value) is Death:
            oracle.advance(event.time - 1)
            who = oracle.who(event.unit)
            raise UnitFailure(Finding(ALIVE, "a running unit", event.value.cause, event.time, event.unit, who))
        oracle.see(event)


def require(bench: Bench, *capabilities: Capability, units: int = 1) -> None:
    info = bench.info
    if units > info.units:
        raise UnsupportedError(f"this needs {units} units, and the bench {info.name} has {info.units}")
    if lacking := [LACKING[each] for each in capabilities if each not in info.capabilities]:
        raise UnsupportedError(f"this needs {' and '.join(lacking)}, which the bench {info.name} lacks")


class Session:
    """The units start off. The oracle's first finding ends the session, and stays in `finding` even if it is caught.

    Each power-on draws the unit's seed from `seed`, so the same actions give the same events on a virtual clock.
    """

    def __init__(self, bench: Bench, product: Product, seed: int, units: int, oracle: Oracle | None = None) -> None:
        require(bench, units=units)
        self.bench, self.product, self.seed, self.units = bench, product, seed, units
        self.virtual = "virtual" in bench.info.capabilities
        self.oracle = oracle or product.oracle(virtual=self.virtual)
        self.events: list[Event] = []
        self.steps: list[Note] = []
        self.finding: Finding | None = None
        self.judged_until = 0
        self.finished = False
        self._seeds = [Random(f"{seed}/{unit}") for unit in range(units)]
        self._panels = [PanelState(unit, product.face.lights) for unit in range(units)]
        self._folded = [0] * units
        self._acted = False
        self._typist = bench if isinstance(bench, Typist) else None
        bench.reset(seed)

    @property
    def now(self) -> int:
        return self.bench.now

    def note(self, text: str, unit: int | None = None) -> None:
        self.steps.append(Note(self.bench.now, unit, text))

    def power(self, unit: int, on: bool = True, seed: int | None = None) -> None:
        self.note("power on" if on else "power off", unit)
        self.act(unit, Power(True, self._seeds[unit].getrandbits(32) if seed is None else seed) if on else Power(False))

    def act(self, unit: int, action: Action) -> None:
        """No time passes."""
        self._check_open()
        if type(action) is InstallClip:
            require(self.bench, "clips")
            if action.length < SHORTEST_CLIP:
                raise InputError(f"a clip of {action.length} ms is too short to time; the least is {SHORTEST_CLIP} ms")
        elif type(action) is LinkCondition:
            require(self.bench, "link-faults")
        self.bench.act(unit, action)
        self._acted = True

    def type_keys(self, presses: Sequence[Press], at: int, gap: int, until: int) -> int:
        """The short cut of a `Typist`. Returns how many keys it pressed; if none, no time has passed."""
        if not self._typist:
            return 0
        if self.finding or self.finished:
            self._check_open()
        try:
            events = self._typist.type_keys(presses, at, gap, until)
        except UnitDiedError as death:
            plan = [Stimulus(at + number * gap, 0, 0, press) for number, press in enumerate(presses)]
            events = last_moments(self.bench, self.seed, self.events, plan, until, Death(str(death)))
        self._take(events)
        for pressed, event in enumerate(events):
            if type(event) is not Stimulus:
                return pressed
        return len(events)

    def wait(self, duration: int) -> None:
        end = self.bench.now + duration
        self._run(end)
        while self.bench.now < end:
            self._run(end)

    def wait_until(self, condition: Callable[[], object], limit: int) -> bool:
        """Whether the condition came true within `limit` ms. It is asked after each observation and each judgement."""
        bench = self.bench
        end = bench.now + limit
        if self._acted:
            self._run(bench.now)
        while not condition():
            if bench.horizon >= end:
                return False
            now, due = bench.now, self.oracle.due
            until = (due if due < end else end) + now - bench.horizon
            self._run(until if until > now else now + 1)
        return True

    def settle(self) -> None:
        """Wait until all that was done so far has been observed and judged."""
        now = self.bench.now
        if self.bench.horizon >= now and not self._acted and self.oracle.settled:
            return
        if self.bench.horizon < now:  # Nothing need show, so this wait must end by the clock.
            self.wait_until(lambda: self.bench.horizon >= now, 0)
        if not self.wait_until(lambda: self.bench.horizon >= now and self.oracle.settled, _LONGEST_SETTLING):
            raise BenchError(f"the last inputs were still not judged after {_LONGEST_SETTLING // 1000} s")

    def panel(self, unit: int) -> PanelState:
        """What the unit shows, as far as the bench has reported it."""
        panel = self._panels[unit]
        panel.follow(self.events[self._folded[unit] :])
        self._folded[unit] = len(self.events)
        return panel

    def finish(self) -> None:
        """Judge what is still open. A session that is not finished has not passed."""
        if not self.finished:
            self.settle()
            self.finished = True

    def _check_open(self) -> None:
        if self.finding:
            raise UnitFailure(self.finding)
        if self.finished:
            raise BenchError("this session is over: the bench has gone on to another")

    def _run(self, until: int) -> None:
        if self.finding or self.finished:
            self._check_open()
        self._acted = False
        self._take(self.bench.run(until))

    def _take(self, events: list[Event]) -> None:
        self.events += events
        self.judged_until = self.bench.horizon
        try:
            if events:
                judge(self.oracle, events)
            self.oracle.advance(self.judged_until)
        except UnitFailure as failure:
            self.finding = failure.finding
            raise
        if len(self.events) > MOST_EVENTS:
            raise BenchError(f"one session has passed the limit of {MOST_EVENTS:,} events")
