"""Carries news from the console that made a move to the one that must show it, with a deadline that fits the link."""

from collections.abc import Sequence

from rig.core.events import NEVER
from rig.products.oceanbattle.model.stage import PAIRED, Moment, News, Progress, Ready
from rig.products.oceanbattle.oracle.pairing import Pairing
from rig.products.oceanbattle.oracle.tracker import Letter, Search, Tracker
from rig.products.oceanbattle.oracle.wire import Wire


class Post:
    def __init__(self, trackers: Sequence[Tracker], wire: Wire, pairing: Pairing) -> None:
        self._trackers, self._wire, self._parties = trackers, wire, pairing.parties
        self._hinted: list[int | None] = [None, None]

    def send(self, sender: int, news: News, at: Moment) -> None:
        wire = self._wire
        if self._parties[sender].left or self._parties[1 - sender].role in ("off", "alone"):
            return
        checks = ("LINK-1",) if isinstance(news, Progress) and wire.troubled(at.first) else ()
        self._trackers[1 - sender].add(Letter(at.first, wire.deadline(at.last), news, checks))

    def hint(self, sender: int, search: Search) -> None:
        """A console that hands over may already show its peer's answer, so that each would wait for the other.

        So the peer is told at once. The news comes again with its deadline, and then changes nothing.
        """
        tracker = self._trackers[sender]
        if search.forked or self._hinted[sender] == tracker.changed:
            return
        paths = (each.effects for each in search.reached if each.stage.seat.role in PAIRED)
        for news in max(paths, key=len, default=()):
            hands_over = isinstance(news, Progress) and news.battle.shooter != tracker.stage.seat.player
            if isinstance(news, Ready | Progress) and (hands_over or isinstance(news, Ready)):
                self._hinted[sender] = tracker.changed
                self._trackers[1 - sender].add(Letter(search.at.first, NEVER, news))

    def review(self, time: int) -> None:
        """After a change to the link or a role, news on its way gets a new deadline, or none if its sender has left."""
        for party, tracker in zip(self._parties, self._trackers, strict=True):
            for hypothesis in tracker.hypotheses:
                for letter in hypothesis.letters:
                    letter.deadline = NEVER if party.left else self._wire.deadline(time)
                    if self._wire.disturbed and isinstance(letter.news, Progress):
                        letter.checks = ("LINK-1",)
            tracker.reschedule()
