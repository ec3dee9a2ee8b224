"""The computer is seen to play as a person does: it arms a cell, and then calls it."""

from rig.products.oceanbattle import clauses
from rig.products.oceanbattle.judge.manual.battle import COMPUTER, Battle
from rig.products.oceanbattle.judge.manual.events import Listener
from rig.products.oceanbattle.judge.scene import Scene, seconds
from rig.products.oceanbattle.reader.display import Display
from rig.products.oceanbattle.reader.lights import ARMED, CALLED, HIT, WATER
from rig.products.oceanbattle.reader.page import FLEET

_PACE = clauses.ruling(clauses.SOLO, "the computer arms a cell and then calls it, at the pace that the profile gives")
_LEAD = clauses.ruling(clauses.HUNT, "while it has hit a ship that is not known to be sunk, it fires beside a hit")


class Computer(Listener):
    def __init__(self, scene: Scene, battle: Battle) -> None:
        self._scene, self._battle = scene, battle
        self.aim: int | None = None
        self.calls: list[int] = []
        self._calling = False
        self._last = battle.displays[0].stamp

    def opened(self, player: int) -> None:
        self.aim, self.calls, self._calling = None, [], player == COMPUTER
        self._last = self._battle.displays[0].stamp

    def launched(self, player: int, key: int) -> None:
        if self._calling and (self.aim is not None or key not in self.calls):
            self._call(key if self.aim is None else self.aim)
        self._calling = False

    def changed(self, display: Display) -> None:
        if not self._calling or display.page.view != FLEET:
            return
        if self.aim is not None and display.kinds[self.aim] == CALLED:
            self._call(self.aim)
        if self.aim is None and (key := display.kinds.find(ARMED)) >= 0:
            self.aim = key
            self._check_the_pace()
            self._check_the_aim(key)

    def _call(self, key: int) -> None:
        if key != self.aim:
            self._scene.differ(_PACE, self._battle.displays[0], "an aim before the shot", "none")
        self._check_the_pace()
        self.aim, self.calls = None, [*self.calls, key]

    def _check_the_pace(self) -> None:
        scene, display, durations = self._scene, self._battle.displays[0], self._scene.profile.durations
        waited, near = display.stamp.time - self._last.time, scene.margins.around(0, display.stamp, self._last)
        scene.observer.durations["computer's press"].append(waited)
        if not durations.computer_soonest - near <= waited <= durations.computer_latest + near:
            wanted = f"a press after {seconds(durations.computer_soonest)} to {seconds(durations.computer_latest)}"
            scene.differ(_PACE, display, wanted, seconds(waited))
        self._last = display.stamp

    def _check_the_aim(self, key: int) -> None:
        scene, battle = self._scene, self._battle
        display, name = battle.displays[0], battle.board.name
        if key not in battle.board.cell or battle.target.chart[key] != WATER or key in self.calls:
            scene.differ(
                clauses.NO_REPEAT, display, "an aim at an open cell", f"an aim at {name(key)}", wrong_lights=(key,)
            )
        scene.held(clauses.NO_REPEAT)
        if leads := self._leads():
            if key not in leads:
                wanted = f"an aim beside a hit: one of {name(*sorted(leads))}"
                scene.differ(_LEAD, display, wanted, f"an aim at {name(key)}", wrong_lights=(key,))
            scene.held(_LEAD)

    def _leads(self) -> set[int]:
        """The keys to which its next call is bound. None at all means that it is free."""
        battle, side, beside = self._battle, self._battle.target, self._battle.board.beside
        if battle.rules.one_hit_sink or self.calls or not side.hits:
            return set()
        if battle.rules.announce_sunk:
            bound = len(side.hits) > sum(self._scene.profile.manual.ships[name] for name in side.named)
        else:
            last = next(played for played in reversed(battle.history) if played.player == COMPUTER)
            bound = last.hit and all(side.chart[key] != HIT for key in beside[last.key])
        return {key for hit in side.hits for key in beside[hit] if side.chart[key] == WATER} if bound else set()
