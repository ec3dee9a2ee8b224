"""What the battle tells the checks that follow it."""

from collections.abc import Callable

from rig.judging.touches import Touch
from rig.products.oceanbattle.judge.manual.aiming import Aim
from rig.products.oceanbattle.reader.display import Display


class Listener:
    """A shot is followed on its leader: the shooter's console, or the only one. `player` 0 is the host."""

    def opened(self, player: int) -> None:
        """A turn has begun."""

    def aimed(self, before: Aim, aim: Aim) -> None:
        """A person's aim or calls have changed."""

    def launched(self, player: int, key: int) -> None:
        """This key, and no other, has begun to blink fast."""

    def landed(self, player: int, key: int, *, hit: bool, wreck: bool) -> None:
        """The result shows, and is on the chart. A `wreck` may have sunk before."""

    def touched(self, display: Display, touch: Touch) -> None:
        """Before the battle takes this input."""

    def changed(self, display: Display) -> None:
        """After the battle has taken this change."""

    def close(self) -> None:
        """Nothing more of this battle will be judged."""


class Listeners:
    """The hooks of a battle's checks. Each list has only those that watch that kind of news."""

    def __init__(self) -> None:
        self.opened: list[Callable[[int], None]] = []
        self.aimed: list[Callable[[Aim, Aim], None]] = []
        self.launched: list[Callable[[int, int], None]] = []
        self.landed: list[Callable[..., None]] = []
        self.touched: list[Callable[[Display, Touch], None]] = []
        self.changed: list[Callable[[Display], None]] = []
        self.close: list[Callable[[], None]] = []

    def add(self, *listeners: Listener) -> None:
        for listener in listeners:
            for news, hooks in vars(self).items():
                if getattr(type(listener), news) is not getattr(Listener, news):
                    hooks.append(getattr(listener, news))
