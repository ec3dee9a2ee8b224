"""What a judge is still waiting to see."""

from collections.abc import Callable, Hashable

from msgspec import Struct

from rig.core.events import NEVER
from rig.judging.margins import Margins


class Deadline(Struct, eq=False):
    """`missed` is called at `time`, unless `met` says first that all is well.

    While one that is `blocking` is open the judge is not settled, so a player waits. One that is `linked` needs the
    link between two units, and is put off while that is troubled.
    """

    time: int
    missed: Callable[[], object]
    met: Callable[[], object] | None = None
    blocking: bool = True
    linked: bool = False


class Deadlines:
    def __init__(self, margins: Margins, over_the_link: Callable[[int], int] = int) -> None:
        self.open: dict[Hashable, Deadline] = {}
        self._margins, self._over_the_link = margins, over_the_link

    def set(self, name: Hashable, deadline: Deadline) -> None:
        """It replaces any of that name, and is dropped at once if it is already met."""
        if deadline.met and deadline.met():
            self.open.pop(name, None)
        else:
            self.open[name] = deadline

    def drop(self, name: Hashable) -> None:
        self.open.pop(name, None)

    @property
    def due(self) -> int:
        first = NEVER
        for deadline in self.open.values():
            if deadline.time < first:  # and the link can only put it off
                time = self._over_the_link(deadline.time) if deadline.linked else deadline.time
                if time < first:
                    first = time
        first += self._margins.grace
        return first if first < NEVER else NEVER

    @property
    def settled(self) -> bool:
        for deadline in self.open.values():
            if deadline.blocking and not (deadline.linked and self._over_the_link(deadline.time) >= NEVER):
                return False
        return True

    def review(self) -> None:
        """Call this after each change that the units show."""
        for deadline in self.open.values():
            if deadline.met:
                break
        else:
            return
        for name, deadline in [*self.open.items()]:
            if deadline.met and self.open.get(name) is deadline and deadline.met() and self.open.get(name) is deadline:
                del self.open[name]

    def expire(self) -> None:
        """Call this at `due`."""
        times = {name: self._over_the_link(each.time) if each.linked else each.time for name, each in self.open.items()}
        self.open.pop(min(times, key=times.__getitem__)).missed()
