"""What is heard when an order is carried out, and what it does to the enemy."""

from collections.abc import Iterable

from rig.core.cells import Cell
from rig.products.advanced_mission.model.ear import Ear
from rig.products.advanced_mission.model.orders import FLIGHT, GUN, SONAR, TORPEDO, Order, surveyed
from rig.products.advanced_mission.model.state import Deed, Plane, State

_TIDINGS = ("explosion", "hit", "miss", "torpedo_hit", "sighted_cell")


class Result:
    """One order of the player on turn. Against the computer's fleet it follows the unit, and then asks the chart."""

    def __init__(self, state: State, ear: Ear) -> None:
        self._state, self._ear = state, ear
        self._found: list[Cell] = []
        self._sunk: list[tuple[Cell, str]] = []

    def shot(self, cell: Cell | None) -> Deed:
        """With no cell it is the computer's, and the result tells where it went."""
        state, ear = self._state, self._ear
        ear.effect("launch", "SHOT-1")
        if state.mission == "salvo":
            ear.rule_out(["orders", "launch"], "MISSION-2", "this shot's result")
        cell = cell or self._computers_cell()
        requirement = "SHOT-2" if state.enemy.was_hit(cell) else "SHOT-1"
        if ear.whether(state.enemy.is_live(cell), "explosion", requirement):
            ear.line("hit", requirement, cell)
            self._hit(cell)
        else:
            ear.line("miss", requirement, cell)
            self._miss([cell])
        if state.mission == "salvo" and state.shots_left > 1 and ear.held[-1:] == [requirement]:
            ear.held.append("MISSION-2")
        return self._done("shot", cell, 1, requirement)

    def order(self, order: Order, target: Cell, pattern: int) -> Deed:
        cells = order.cover(target, pattern)
        if order is TORPEDO:
            self._torpedo(cells)
        elif order is SONAR:
            self._sonar(cells)
        elif order is FLIGHT:
            self._flight(target)
        elif order is GUN:
            self._gun(target)
        else:
            self._missile(cells, order.requirement)
        if order.rounds:
            own = self._state.own
            self._state.own = own._replace(spent=(*own.spent, order.name))
        return self._done(order.name, target, pattern, order.requirement)

    def survey(self, over: Cell, pattern: int) -> Deed:
        ear, cells = self._ear, surveyed(over, pattern)
        if sighted := ear.whether(self._state.enemy.any_live(cells), "sighted", "SCAN-2"):
            is_live = self._state.enemy.is_live
            self._found = [cell for cell in cells if ear.whether(is_live(cell), "sighted_cell", "SCAN-2", cell)]
        else:
            ear.line("nothing_sighted", "SCAN-2")
        if sighted and not self._found:
            ear.fail("SCAN-2", f"a live cell among {_listed(cells)}")
        self._chart(clear=set(cells).difference(self._found), contacts=[[cell] for cell in self._found])
        return self._done("survey", over, pattern, "SCAN-2")

    def _computers_cell(self) -> Cell:
        ear = self._ear
        ahead = int(ear.comes("explosion"))
        if (told := ear.foresee("hit", ahead) or ear.foresee("miss", ahead)) is None:
            ear.reject("SHOT-1", "a hit or a miss, with its cell", ear.index + ahead)
        cell: Cell = told[0]
        if cell in self._state.enemy.struck:
            ear.reject("SKILL-1", "a shot at a cell that the computer has not fired on", ear.index + ahead)
        return cell

    def _missile(self, cells: tuple[Cell, ...], requirement: str) -> None:
        state, ear = self._state, self._ear
        ear.effect("launch", requirement)
        if ear.whether(state.enemy.any_live(cells), "explosion", requirement):
            for cell in cells:
                if ear.whether(state.enemy.is_live(cell), "hit", requirement, cell):
                    self._hit(cell)
            if not self._found:
                ear.fail(requirement, f"a hit among {_listed(cells)}")
        self._miss(cells)

    def _torpedo(self, path: tuple[Cell, ...]) -> None:
        state, ear = self._state, self._ear
        ear.effect("torpedo", "WEAPON-4")
        if not ear.whether(state.enemy.any_live(path), "explosion", "WEAPON-4"):
            ear.effect("fade", "WEAPON-4")
            self._miss(path)
            return
        for passed, cell in enumerate(path):
            if ear.whether(state.enemy.is_live(cell), "torpedo_hit", "WEAPON-4", cell):
                self._miss(path[:passed])
                self._hit(cell)
                return
        ear.fail("WEAPON-4", f"a hit on the way from {path[0]} to {path[-1]}")

    def _sonar(self, cells: tuple[Cell, ...]) -> None:
        self._ear.effect("ping", "SCAN-1")
        if self._ear.whether(self._state.enemy.any_live(cells), "sonar_contact", "SCAN-1"):
            self._found.append(cells[len(cells) // 2])
            self._chart(contacts=[cells])
        else:
            self._ear.line("sonar_clear", "SCAN-1")
            self._chart(clear=cells)

    def _flight(self, target: Cell) -> None:
        self._ear.effect("jet", "SCAN-2")
        state = self._state
        planes = list(state.own.planes)
        planes[state.plane - 1] = Plane("flying", target)
        state.own = state.own._replace(planes=tuple(planes))

    def _gun(self, target: Cell) -> None:
        state, ear = self._state, self._ear
        ear.effect("flak", "SCAN-4")
        if ear.whether(Plane("flying", target) in state.enemy.planes, "explosion", "SCAN-4"):
            ear.line("bird_down", "SCAN-4")
            self._found.append(target)
            self._lose_planes(Plane("flying", target), Plane("shot down", target))
        else:
            ear.line("gun_missed", "SCAN-4")

    def _hit(self, cell: Cell) -> None:
        ear, enemy = self._ear, self._state.enemy
        if enemy.chart:
            (ship,) = ear.foresee("sunk") or (None,)
            enemy = enemy._replace(chart=enemy.chart.hit(cell, ship))
        else:
            ship = enemy.sunk_by(cell)
        if ship:
            ear.line("sunk", "SHOT-3", ship)
            if ship in enemy.sunk:
                ear.reject("SHOT-3", "a ship that was still afloat")
            self._sunk.append((cell, ship))
            enemy = enemy._replace(sunk=(*enemy.sunk, ship))
        self._found.append(cell)
        self._state.enemy = enemy._replace(struck=enemy.struck | {cell})
        self._lose_planes(Plane("on deck", cell), Plane("lost on deck", cell))

    def _miss(self, cells: Iterable[Cell]) -> None:
        enemy, cells = self._state.enemy, frozenset(cells)
        self._state.enemy = enemy._replace(struck=enemy.struck | cells, chart=enemy.chart and enemy.chart.clear(cells))

    def _lose_planes(self, before: Plane, after: Plane) -> None:
        if before in (enemy := self._state.enemy).planes:
            planes = tuple(after if plane == before else plane for plane in enemy.planes)
            self._state.enemy = enemy._replace(planes=planes)

    def _chart(self, clear: Iterable[Cell] = (), contacts: Iterable[Iterable[Cell]] = ()) -> None:
        if chart := self._state.enemy.chart:
            for area in contacts:
                chart = chart.contact(area)
            self._state.enemy = self._state.enemy._replace(chart=chart.clear(clear))

    def _done(self, order: str, cell: Cell, pattern: int, requirement: str) -> Deed:
        state, ear = self._state, self._ear
        ear.rule_out(_TIDINGS, requirement, "no more from this order")
        if (chart := state.enemy.chart) and (explained := chart.explained()) is not chart:
            if explained is None:
                blamed = "SHOT-3" if self._sunk else requirement
                ear.reject(blamed, "an answer that some legal fleet explains, with all the answers before it")
            state.enemy = state.enemy._replace(chart=explained)
        deed = Deed(state.player, order, cell, pattern, tuple(self._found), tuple(self._sunk))
        ear.deeds.append(deed)
        return deed


def _listed(cells: Iterable[Cell]) -> str:
    return ", ".join(map(str, cells))
