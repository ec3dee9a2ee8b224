"""The battle that both consoles follow, with no clock. Player 0 is the host."""

from collections.abc import Iterator
from typing import Literal, NamedTuple, Self

from rig.core.cells import Cell
from rig.engine.fleets import Fleet
from rig.engine.rules import Rules
from rig.engine.waters import Shot, earns_another, volley_size
from rig.products.oceanbattle.model.side import Answer, Side

Phase = Literal["calling", "launch", "result", "over"]


class Played(NamedTuple):
    """One shot, from a volley of `volley` calls."""

    player: int
    shot: Shot
    volley: int


class Battle(NamedTuple):
    """`calls` wait for their shot, and the first is in flight outside the phase `calling`.

    `volley` is None until the shooter's console has counted it. `notice` is who sank which ship.
    """

    rules: Rules
    sides: tuple[Side, Side]
    shooter: int = 0
    phase: Phase = "calling"
    aim: Cell | None = None
    calls: tuple[Cell, ...] = ()
    volley: int | None = None
    answer: Answer | None = None
    notice: tuple[int, str] | None = None
    history: tuple[Played, ...] = ()

    @classmethod
    def between(cls, rules: Rules, host: tuple[Fleet, ...], guest: tuple[Fleet, ...]) -> Self:
        return cls(rules, (Side.of(rules, host), Side.of(rules, guest)))

    @property
    def target(self) -> Side:
        return self.sides[1 - self.shooter]

    @property
    def open_count(self) -> int:
        return len(self.rules.cells) - len(self.target.fired)

    def _with(self, player: int, side: Side) -> tuple[Side, Side]:
        return (self.sides[0], side) if player else (side, self.sides[1])

    def counted(self) -> Iterator["Battle"]:
        """With each size that the shooter's volley may have."""
        for firepower, side in self.sides[self.shooter].firepowers():
            volley = firepower and volley_size(self.rules, firepower, len(self.target.fired))
            yield self._replace(volley=volley, sides=self._with(self.shooter, side))

    def called(self) -> Iterator["Battle"]:
        """After the second press on the aim."""
        assert self.aim is not None
        calls = (*self.calls, self.aim)
        if len(calls) < (self.volley or min(len(self.rules.ships), self.open_count)):
            yield self._replace(aim=None, calls=calls)
        if len(calls) == (self.volley or len(calls)):
            yield self._replace(aim=None, calls=calls, volley=len(calls), phase="launch", notice=None)

    def landed(self, shown: bytes) -> Iterator["Battle"]:
        """After the launch, with each answer that the shot may get."""
        for answer, side in self.target.answers(self.calls[0], shown, self.calls[1:]):
            yield self._replace(
                sides=self._with(1 - self.shooter, side),
                phase="result",
                answer=answer,
                notice=(self.shooter, answer.shot.ship) if answer.shot.ship else None,
                history=(*self.history, Played(self.shooter, answer.shot, self.volley or 0)),
            )

    def resolved(self) -> Iterator["Battle"]:
        """After the result: the end, the volley's next shot, or a new turn."""
        assert self.answer is not None
        shot = self.answer.shot
        for sunk, side in [(False, self.target)] if shot.result == "miss" else self.target.fates():
            sides = self._with(1 - self.shooter, side)
            if sunk:
                yield self._replace(sides=sides, phase="over", calls=(), answer=None)
            elif self.calls[1:]:
                yield self._replace(sides=sides, phase="launch", calls=self.calls[1:], answer=None, notice=None)
            elif self.open_count:
                shooter = self.shooter if earns_another(self.rules, shot) else 1 - self.shooter
                yield Battle(self.rules, sides, shooter, notice=self.notice, history=self.history)
