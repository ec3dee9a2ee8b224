"""When a unit that is left alone must speak by itself, and when it may."""

from collections.abc import Sequence

from rig.core.events import NEVER
from rig.products.advanced_mission.manual import Manual

# The manual gives whole minutes, and "approximately" for the shut-off.
REMINDER_TOLERANCE, SHUT_OFF_TOLERANCE = 3000, 15_000


class IdleTimer:
    """The idle time began somewhere from `earliest` to `latest`: makers count from a key, or from the end of speech.

    `spans` are the reminders and then the shut-off, each as the least and the most idle time.
    Nothing is due before `opens`, and the unit must have sounded by `due`, the end of the next span.
    """

    def __init__(self, spans: Sequence[tuple[int, int]]) -> None:
        self._spans = spans
        self.least, self._most = spans[0]  # the shortest idle time that a timer may end, and the longest for that timer
        self.restart(NEVER, NEVER)

    @property
    def pending(self) -> tuple[str, int]:
        """What falls due next, and the time from which it may come."""
        return self._name(self._passed), self.earliest + self._spans[self._passed][0]

    def restart(self, earliest: int, latest: int) -> None:
        self.earliest, self.latest = earliest, latest
        self.opens, self.due = earliest + self.least, latest + self._most
        self._passed = self._used = 0

    def pass_on(self) -> None:
        self._passed += 1
        self._set_due()

    def use(self, time: int, blur: int, lasting: int) -> None:
        """A reminder began at this time, so the first span that holds it can explain no other sound."""
        self._used = next((number + 1 for number in self._spans_at(time, blur)), self._used)
        self.opens = self.earliest + self._spans[min(self._used, len(self._spans) - 1)][0]
        self.latest += lasting  # A unit may count on from the end of each reminder.
        self._set_due()

    def timers_at(self, time: int, blur: int) -> list[str]:
        """Those that may start a sound at this time. Where spans overlap, a reminder need not be the first."""
        names = dict.fromkeys(map(self._name, self._spans_at(time, blur)))
        return [name for name in names if name != "first reminder" or "reminder" not in names]

    def _set_due(self) -> None:
        self.due = self.latest + self._spans[self._passed][1] if self._passed < len(self._spans) else NEVER

    def _spans_at(self, time: int, blur: int) -> list[int]:
        return [
            number
            for number, (least, most) in enumerate(self._spans)
            if number >= self._used and self.earliest + least <= time + blur and time - blur <= self.latest + most
        ]

    def _name(self, number: int) -> str:
        return "shut-off" if number == len(self._spans) - 1 else "reminder" if number else "first reminder"


def by_the_manual(manual: Manual) -> IdleTimer:
    spans = [(time - REMINDER_TOLERANCE, time + REMINDER_TOLERANCE) for time in manual.reminders]
    return IdleTimer([*spans, (manual.shut_off - SHUT_OFF_TOLERANCE, manual.shut_off + SHUT_OFF_TOLERANCE)])


def by_the_script(manual: Manual) -> IdleTimer:
    return IdleTimer([(time, time) for time in (*manual.reminders, manual.shut_off)])
