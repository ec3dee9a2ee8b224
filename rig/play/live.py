"""A session whose virtual clock follows the wall's, for as long as a page is watching."""

import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Literal

from rig.core.errors import BenchError, InputError, RigError
from rig.core.events import Action, LinkCondition, Press, Release, Turn
from rig.core.findings import Finding, UnitFailure
from rig.core.panel import PanelState
from rig.harness.session import Session
from rig.harness.target import Target
from rig.scenarios.transcript import transcribe

Gesture = Literal["press", "hold", "clockwise", "anticlockwise", "power", "link"]

_LONGEST_STRIDE = 1.0  # seconds; a longer silence means that nobody is watching


class LivePlay:
    """A round stops at its first finding, or at the bench's own `trouble`, and keeps what it showed then.

    A broken ruling does not stop it. `findings`, `troubles` and `checked` are of all rounds.
    """

    def __init__(self, target: Target, clock: Callable[[], float] = time.monotonic) -> None:
        self.target, self._clock = target, clock
        self.product = target.load_product()
        self._dialect = self.product.dialect()
        self._bench = target.open_bench(self.product)
        self.speed = 1
        self.round = 0
        self._findings: dict[object, Finding] = {}
        self.troubles: list[str] = []
        self.checked = False
        self._begin()

    def restart(self) -> None:
        """From power-on, with the next seed, and with the firmware and the profile as they are now."""
        self.settle()
        try:
            product = self.target.load_product()
            bench = self.target.open_bench(product)
        except RigError as error:  # What is on show is of the old firmware, so it must not be played on.
            self.trouble = str(error)
            return
        self.close()
        self.product, self._bench, self._dialect = product, bench, product.dialect()
        self._begin()

    def close(self) -> None:
        self._bench.close()

    @property
    def findings(self) -> list[Finding]:
        """Each kind once."""
        return list(self._findings.values())

    @property
    def finding(self) -> Finding | None:
        """This round's: the one that stopped it, or else its first broken ruling."""
        return self.session.finding or next(iter(self.session.oracle.differences.values()), None)

    def panel(self, unit: int) -> PanelState:
        """What the unit shows. After a fault it is what it showed then, since the oracle objects a moment later."""
        if (finding := self.session.finding) is None:
            return self.session.panel(unit)
        panel = PanelState(unit, self.product.face.lights)
        panel.follow(event for event in self.session.events if event.time <= finding.time)
        if finding.unit == unit and (seen := finding.seen_picture):
            panel.lights, panel.screen = list(seen.lights) or panel.lights, seen.screen
        return panel

    def settle(self) -> None:
        """Judge the inputs that are still open."""
        if not self.stopped:
            with self._judged():
                self.session.settle()

    def _begin(self) -> None:
        self.session = Session(self._bench, self.product, self.target.seed + self.round, self.product.units)
        self.round += 1
        self.trouble = ""
        self.powered = [True] * self.product.units
        self.held: list[set[int]] = [set() for _ in self.powered]
        self.connected = True
        self._watched, self._owed, self._acted = self._clock(), 0.0, 0
        with self._judged():
            for unit in range(self.product.units):
                self.session.power(unit)
            self.session.wait(0)

    @property
    def stopped(self) -> bool:
        return bool(self.trouble or self.session.finding)

    def catch_up(self) -> None:
        now = self._clock()
        self._owed += 1000 * self.speed * min(now - self._watched, _LONGEST_STRIDE)
        self._watched = now
        whole, self._owed = divmod(self._owed, 1)
        self.skip(int(whole))

    def skip(self, duration: int) -> None:
        if duration and not self.stopped:
            with self._judged():
                self.session.wait(duration)

    def perform(self, unit: int, gesture: Gesture, key: int = 0) -> None:
        """`hold`, `power` and `link` each flip a state. Inputs are kept apart, as a hand would keep them."""
        face = self.product.face
        if not 0 <= unit < self.product.units or not 0 <= key < len(face.keys):
            raise InputError("there is no such console or key")
        if (gesture.endswith("clockwise") and face.dial is None) or (gesture == "link" and self.product.units < 2):
            raise InputError(f"{self.product.title} has no {'link' if gesture == 'link' else 'dial'}")
        self.catch_up()
        self.skip(max(0, self._acted + self._dialect.pace - self.session.now))
        if self.stopped:
            return
        self._acted = self.session.now
        with self._judged():
            if gesture == "power":
                self.powered[unit] = not self.powered[unit]
                self.held[unit].clear()
                self.session.power(unit, self.powered[unit])
            elif gesture == "link":
                self.connected = not self.connected
                self.session.note("plug in the link" if self.connected else "unplug the link")
                self.session.act(0, LinkCondition(self.connected))
            elif self.powered[unit]:
                words, action = self._input(unit, gesture, key)
                self.session.note(words, unit)
                self.session.act(unit, action)
            self.session.wait(self._dialect.press)

    def scenario(self, name: str) -> str:
        self.settle()
        session = self.session
        return transcribe(self.product, session.events, seed=session.seed, name=name, until=session.now)

    def _input(self, unit: int, gesture: Gesture, key: int) -> tuple[str, Action]:
        if gesture.endswith("clockwise"):
            direction = 1 if gesture == "clockwise" else -1
            return f"turn dial {direction}", Turn(direction)
        name, held = self.product.face.keys[key].name, self.held[unit]
        if key in held:
            held.remove(key)
            return f"release {name}", Release(key)
        if gesture == "hold":
            held.add(key)
            return f"hold {name}", Press(key, None)
        return "push dial" if key == self.product.face.dial else f"press {name}", Press(key, self._dialect.press)

    @contextmanager
    def _judged(self) -> Iterator[None]:
        try:
            yield
            self.checked = self.checked or any(self.session.oracle.checks.values())
        except UnitFailure as failure:
            self._keep(failure.finding)
        except Exception as error:
            self.trouble = str(error) if isinstance(error, BenchError) else f"a fault in the rig: {error!r}"
            self.troubles.append(self.trouble)
            if not isinstance(error, BenchError):
                raise
        finally:
            for difference in self.session.oracle.differences.values():
                self._keep(difference)

    def _keep(self, finding: Finding) -> None:
        self._findings.setdefault((finding.requirement, finding.topic), finding)
