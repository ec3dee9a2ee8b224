"""Puts console 1's own switches and link, with their faults, between the rig and the firmware."""

from collections import deque
from collections.abc import Sequence
from dataclasses import replace
from heapq import heappop, heappush
from itertools import count

from rig.core.bench import Bench
from rig.core.events import Action, Event, Input, LinkCondition, Power, Press, Release, Stimulus, Turn
from rig.core.layer import Layer
from rig.sensors.board.faults import Fault, severity_of
from rig.sensors.board.switches import Switches


class SwitchedBench(Layer):
    """An injected input bypasses its switch. So one that is for a faulty switch goes through that switch instead.

    The timeline holds what the rig meant to do, and not what the contacts made of it.
    """

    def __init__(self, inner: Bench, seed: int, faults: Sequence[Fault]) -> None:
        super().__init__(inner)
        self._switches = Switches(seed, faults, timed="virtual" in inner.info.capabilities)
        self._dead_link = bool(severity_of(faults, "dead-link"))
        self._contacts: list[tuple[int, int, Input]] = []
        self._order = count()
        self._meant: deque[tuple[Action, Action | None]] = deque()  # what was sent, and what the timeline is to show

    def reset(self, seed: int) -> None:
        self.inner.reset(seed)
        self._switches.reset()
        self._contacts.clear()
        self._meant.clear()
        if self._dead_link:
            self._send(LinkCondition(connected=False), None)

    def act(self, unit: int, action: Action) -> None:
        if isinstance(action, LinkCondition):
            self._send(replace(action, connected=False, sender=None) if self._dead_link else action, action)
        elif unit:
            self.inner.act(unit, action)
        elif isinstance(action, Press | Release | Turn) and (action.switch or self._switches.is_faulty(action)):
            self._work(action)
        else:
            self._send(action, action)
            if isinstance(action, Power):
                self._contacts.clear()
                for key in self._switches.stuck if action.on else ():
                    self._send(Press(key, None, switch=True), None)

    def run(self, until: int) -> list[Event]:
        contacts, events = self._contacts, []
        while True:
            while contacts and contacts[0][0] <= self.now:
                self._send(heappop(contacts)[2], None)
            stop = min(until, contacts[0][0]) if contacts else until
            events += self._as_meant(self.inner.run(stop))
            if self.now >= until or any(type(event) is not Stimulus for event in events):
                return events

    def _work(self, action: Input) -> None:
        contacts = self._switches.contacts(action)
        # Even when no contact moves, the bench must date the action. These two do nothing.
        nothing = Turn(0, switch=True) if isinstance(action, Turn) else self._unmoved(action.key)
        self._send(contacts[0][1] if contacts else nothing, action)
        for delay, contact in contacts[1:]:
            heappush(self._contacts, (self.now + delay, next(self._order), contact))

    def _unmoved(self, key: int) -> Input:
        return Press(key, None, switch=True) if key in self._switches.stuck else Release(key, switch=True)

    def _send(self, action: Action, meant: Action | None) -> None:
        self.inner.act(0, action)
        self._meant.append((action, meant))

    def _as_meant(self, events: list[Event]) -> list[Event]:
        kept = []
        for event in events:
            if type(event) is not Stimulus or event.unit or not self._meant or event.action != self._meant[0][0]:
                kept.append(event)
            elif meant := self._meant.popleft()[1]:
                kept.append(event._replace(action=meant))
        return kept
