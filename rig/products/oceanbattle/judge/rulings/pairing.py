"""Judges who is host, who is guest, and when a console goes back to the title screen."""

from collections import Counter
from dataclasses import dataclass
from typing import Literal, NamedTuple

from rig.core.events import NEVER
from rig.judging.margins import Margins
from rig.products.oceanbattle.judge.scene import seconds
from rig.products.oceanbattle.judge.wire import Wire
from rig.products.oceanbattle.profile import Durations

Role = Literal["off", "free", "host", "guest", "alone"]
PAIRED = ("host", "guest")
LONG_AGO = -NEVER
_STRAYED = "LINK-3", "the console to stay with its peer", "it went back to the title screen"


class Became(NamedTuple):
    """A console took another role. `requirement` is what now binds its peer."""

    role: Role
    requirement: str


class BrokenError(Exception):
    """Its arguments are a requirement's id, what was expected, what was seen, the unit and the time."""


@dataclass(slots=True)
class Party:
    """`left` is when its partner left it, with the requirement that sends it back to the title screen.

    `strayed` is when it went back there for no cause that has been seen yet.
    """

    role: Role = "off"
    powered: bool = False
    restarted: int = LONG_AGO
    since: int = LONG_AGO
    free_since: int = LONG_AGO
    pushed: int = LONG_AGO
    asking: int | None = None
    asked: int | None = None  # the ask that led to this role
    asked_until: int = LONG_AGO
    guest_until: int = LONG_AGO
    left: tuple[int, str] | None = None
    awaits_guest: bool = False
    strayed: int | None = None


class Pairing:
    def __init__(self, durations: Durations, margins: Margins, wire: Wire, checks: Counter[str]) -> None:
        self._durations, self._margins, self._wire, self._checks = durations, margins, wire, checks
        self.parties = (Party(), Party())
        self.due = NEVER

    def power(self, unit: int, on: bool, time: int) -> None:
        if self.parties[unit].since != LONG_AGO:
            self.parties[unit].restarted = time
        self.became(unit, Became("off", "LINK-3"), time)
        self.parties[unit].powered, self.parties[unit].pushed = on, LONG_AGO

    def became(self, unit: int, change: Became, time: int) -> None:
        party, peer = self.parties[unit], self.parties[1 - unit]
        old, role = party.role, change.role
        if old == "free" and party.asking is None and party.pushed >= max(party.since, time - self._reaction):
            party.asking = party.pushed  # it was answered before it could be seen to wait
        if role == "free" and not change.requirement:
            self._returned(unit, time)
        if role not in PAIRED and peer.strayed is not None and time <= peer.strayed + self._margins.slack:
            peer.strayed = None
        if old == "guest":
            party.guest_until = time
        if old == "free" and self._may_be_asking(party):
            party.asked_until = time
        if old == "free" and role == "alone":
            self._went_alone(unit, time)
        party.role, party.since, party.left, party.awaits_guest = role, time, None, False
        if role == "free":
            party.free_since = time
        party.asked, party.asking = party.asking, None
        if role == "guest":
            self._joined_as_guest(unit, time)
        elif role == "host":
            self._joined_as_host(unit, time)
        elif peer.role in PAIRED and not peer.awaits_guest:
            peer.left = (time, (peer.left or (0, change.requirement or "LINK-3"))[1])
        self.reschedule()

    def reschedule(self) -> None:
        self.due = min(self._deadline(0), self._deadline(1))

    def judge(self, time: int) -> None:
        self.reschedule()
        for unit, party in enumerate(self.parties):
            if self._deadline(unit) > time:
                continue
            peer = self.parties[1 - unit]
            if party.strayed is not None:
                raise BrokenError(*_STRAYED, unit, party.strayed)
            if party.left:
                saw = f"no change {seconds(time - party.left[0])} after the other console left"
                raise BrokenError(party.left[1], "the title screen", saw, unit, time)
            if party.awaits_guest and peer.role == "host":
                raise BrokenError("START-3", "one host", "two hosts", unit, time)
            if party.awaits_guest:
                requirement = "START-2" if peer.role == "free" else "START-6"
                raise BrokenError(requirement, "two players only with a guest", "two players, and no guest", unit, time)
            crossed = peer.asking is not None or peer.asked is not None
            saw = f"still the title screen {seconds(time - (party.asking or 0))} after the push"
            raise BrokenError("START-3" if crossed else "START-2", "a host", saw, unit, time)

    @property
    def _reaction(self) -> int:
        return self._durations.response + self._margins.slack

    def _may_be_asking(self, party: Party) -> bool:
        return party.pushed >= party.since - self._reaction

    def _recent(self, time: int, now: int) -> bool:
        """Whether a frame sent at that time could be arriving now."""
        return time >= now - self._wire.longest_lag - self._margins.slack

    def _is_muddled(self, time: int) -> bool:
        """After a restart on a slow link, frames from before it go on being answered for a while."""
        lag, restarted = self._wire.longest_lag, max(party.restarted for party in self.parties)
        return lag > self._durations.together and time <= restarted + 4 * lag + self._durations.link_recovery

    def _returned(self, unit: int, time: int) -> None:
        party, peer = self.parties[unit], self.parties[1 - unit]
        if party.left is None and not self._is_muddled(time):
            if not self._margins.slack:
                raise BrokenError(*_STRAYED, unit, time)
            party.strayed = time  # Where times are uncertain, its peer's leaving may be dated after this.
        if party.left and peer.role != "off":
            self._checks[party.left[1]] += 1

    def _went_alone(self, unit: int, time: int) -> None:
        party, peer, wire = self.parties[unit], self.parties[1 - unit], self._wire
        asked = time if party.asking is None else party.asking
        if peer.role in ("guest", "free") and not self._is_muddled(time):
            known_from = max(party.since, peer.free_since, wire.reliable_from, wire.changed_at)
            if known_from + self._durations.discovery + 3 * wire.condition.delay + self._margins.slack <= asked:
                raise BrokenError("START-6", "two players, as a peer is on the link", "solo only", unit, time)
        self._checks["START-6"] += peer.role == "off" or wire.cut_at < NEVER

    def _joined_as_guest(self, unit: int, time: int) -> None:
        party, peer = self.parties[unit], self.parties[1 - unit]
        if peer.role == "guest" and not peer.left and self._wire.reliable_from <= peer.since:
            raise BrokenError("START-3", "one host", "two guests", unit, time)
        # On a slow link a guest may restart, hear the same ask again, and be back before its host has missed it.
        if peer.role == "host" and (peer.awaits_guest or self._recent(peer.asked_until, time)):
            self._paired(peer, party)
        elif peer.role == "free" and self._may_be_asking(peer):
            head_start = (peer.asking or peer.pushed) - party.asked if party.asked is not None else 0
            if head_start > self._wire.lag + self._margins.slack and self._wire.reliable_from <= (party.asked or 0):
                raise BrokenError(
                    "START-2", "the host's menu, as it was pushed first", "it became the guest", unit, time
                )
        elif self._recent(peer.asked_until, time):
            party.left = (time, "LINK-3")
        else:
            raise BrokenError("START-2", "no guest, as nobody asked to be host", "it became a guest", unit, time)

    def _joined_as_host(self, unit: int, time: int) -> None:
        party, peer = self.parties[unit], self.parties[1 - unit]
        if peer.role == "guest":
            self._paired(party, peer)
        elif self._recent(peer.guest_until, time):
            party.left = (time, "LINK-3")
        else:
            party.awaits_guest = True

    def _paired(self, host: Party, guest: Party) -> None:
        host.awaits_guest, host.left, guest.left = False, None, None
        self._checks.update(("START-2", "START-6") if guest.asked is None else ("START-3",))

    def _deadline(self, unit: int) -> int:
        """Each has room for a change that is spread over a frame, and for one crossing of the link."""
        party, peer, wire, durations = self.parties[unit], self.parties[1 - unit], self._wire, self._durations
        if party.strayed is not None:
            return party.strayed + self._margins.slack
        if party.awaits_guest:
            deadline = party.since
        elif party.left and peer.role != "off":
            prompt = party.left[1] != "LINK-3" and wire.reliable_from <= party.left[0]
            deadline = (
                wire.deadline(party.left[0], 1) if prompt else wire.deadline(party.left[0], 3) + durations.link_recovery
            )
        elif party.asking is None:
            return NEVER
        elif peer.since == LONG_AGO:
            deadline = party.asking + durations.response
        elif peer.role in ("free", "guest") and wire.deadline(peer.free_since) <= party.asking:
            deadline = wire.deadline(max(party.asking, wire.changed_at), 3) + durations.response
        elif wire.cut_at < NEVER:
            deadline = max(party.asking, wire.cut_at) + wire.longest_lag + durations.link_lost
        else:
            deadline = wire.deadline(max(party.asking, peer.since), 3) + durations.link_lost
        return min(deadline + durations.frame + durations.together + 2 * self._margins.slack, NEVER)
