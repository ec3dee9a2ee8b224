"""That the shooter is told which ship has sunk, or with Announce off is not."""

from functools import partial

from rig.judging.deadlines import Deadline
from rig.products.oceanbattle import clauses
from rig.products.oceanbattle.judge.manual.battle import COMPUTER, Battle
from rig.products.oceanbattle.judge.manual.events import Listener
from rig.products.oceanbattle.judge.manual.side import Objection, Side, has_sunk, sunk
from rig.products.oceanbattle.judge.scene import Scene
from rig.products.oceanbattle.manual import LONGEST_PAUSE
from rig.products.oceanbattle.reader.display import Display
from rig.products.oceanbattle.reader.page import Page


class Sinkings(Listener):
    """The last ship need not be named, as the game ends at that moment."""

    def __init__(self, scene: Scene, battle: Battle) -> None:
        self._scene, self._battle = scene, battle
        self._stale = {display: display.page.sinkings("you_sank") for display in battle.displays}
        self._told: dict[Display, Page] = {}
        self._read: dict[Display, object] = {}  # what was known when its screen was last read

    def close(self) -> None:
        for player in (0, 1):
            self._scene.deadlines.drop(("named", self._battle, player))

    def opened(self, player: int) -> None:
        battle = self._battle
        side = battle.sides[COMPUTER]
        if not side.fleets and player == 0 and side.hits and battle.rules.announce_sunk:
            names = side.named  # which grows, so a name may come late
            clause = clauses.ONE_HIT if battle.rules.one_hit_sink else clauses.NAMED
            objection = Objection(clause, "each sunk ship to be named", "a ship of the revealed fleet that never was")
            side.narrow(lambda waters: waters.all_sunk or sunk(waters) <= {*names}, objection)

    def landed(self, player: int, key: int, *, hit: bool, wreck: bool) -> None:
        battle, scene = self._battle, self._scene
        side = battle.sides[1 - player]
        if not hit or not side.fleets or battle.views[player] != "your_shots":
            return
        if battle.rules.announce_sunk:
            missed = partial(self._unnamed, player, side, scene.now)
            deadline = Deadline(scene.now + LONGEST_PAUSE, missed, partial(self._all_named, side))
            scene.deadlines.set(("named", battle, player), deadline)

    def changed(self, display: Display) -> None:
        page, battle, scene = display.page, self._battle, self._scene
        if not page.tells_of_a_sinking:
            self._stale[display] = ()
            return
        player = battle.displays.index(display)
        side = battle.sides[1 - player]
        if self._stale[display] or not side.hits:
            return
        if not battle.rules.announce_sunk:
            if battle.phase != "over" and True not in side.fates():
                scene.fail(clauses.SECRET, display, "no word of a sinking", str(page))
            return
        known = page, side.waters(), len(side.named)
        if known == self._read.get(display):
            return
        self._told[display], self._read[display] = page, known
        names = [*page.sinkings("you_sank")]
        if battle.rules.salvo and side.fleets:  # two sinkings may share one message
            names += [name for name in set.intersection(*map(sunk, side.waters())) if page.names(name)]
        for name in names:
            if name not in side.named:
                self._name(display, side, name)

    def _name(self, display: Display, side: Side, name: str) -> None:
        """The name may come just ahead of the lights."""
        battle, scene = self._battle, self._scene
        side.named.append(name)
        expected = self._owed(side) if side.fleets else f"no word of the {name}, by the fleet revealed"
        objection = Objection(clauses.NAMED, expected, str(display.page))

        def fits() -> bool:
            if battle.flying is not None and not side.fleets and not battle.landed:
                return False
            if side.narrow(partial(has_sunk, name), objection):
                return False
            if side.fleets:
                scene.held(clauses.NAMED, *([clauses.ONE_HIT] if battle.rules.one_hit_sink else []))
            elif side.fates() == {True}:
                battle.end_if_sunk()
            return True

        missed = partial(scene.fail, objection.clause, display, objection.expected, objection.saw, time=scene.now)
        scene.deadlines.set(("name", display.unit, name), Deadline(scene.now + 500, missed, fits))

    def _all_named(self, side: Side) -> bool:
        return self._battle.phase == "over" or any(map({*side.named}.issuperset, map(sunk, side.waters())))

    def _owed(self, side: Side) -> str:
        profile = self._scene.profile
        names = sorted(side.maybe_sunk() - {*side.named})
        texts = (f'"{profile.say("you_sank", ship=profile.manual.name(name))}"' for name in names)
        return " or ".join(texts) or "no word of a sinking, as no other ship has sunk"

    def _unnamed(self, player: int, side: Side, time: int) -> None:
        battle, scene = self._battle, self._scene
        display = battle.displays[player]
        last = display.sounds[-1] if display.sounds else None
        sounding = last and (last.end or scene.now) > max(time, scene.now - LONGEST_PAUSE)
        if last and sounding and (last.start < time + 6 * LONGEST_PAUSE or last.installed):
            missed = partial(self._unnamed, player, side, time)
            deadline = Deadline(scene.now + LONGEST_PAUSE, missed, partial(self._all_named, side))
            scene.deadlines.set(("named", battle, player), deadline)
            return
        whole = any(
            ship.cells <= each.fired for each in side.waters() for ship in each.fleet if ship.name not in side.named
        )
        clause = clauses.NAMED if whole else clauses.ONE_HIT
        scene.fail(clause, display, self._owed(side), str(self._told.get(display, "no such words")), time=time)
