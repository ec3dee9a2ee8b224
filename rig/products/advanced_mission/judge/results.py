"""What is told when a special order is carried out, and what it does to the enemy."""

from collections.abc import Iterable, Sequence
from itertools import pairwise

from msgspec.structs import replace

from rig.core.cells import Cell
from rig.engine.fleets import surroundings
from rig.judging.clauses import Clause
from rig.products.advanced_mission import clauses
from rig.products.advanced_mission.judge import damage
from rig.products.advanced_mission.judge.ear import Ear, LostError, exploded, has_effect, values
from rig.products.advanced_mission.judge.shots import COMPUTERS_SINKINGS
from rig.products.advanced_mission.judge.state import Deed, Plane, State
from rig.products.advanced_mission.orders import FLIGHT, GUN, SONAR, SURVEY, TORPEDO, Order

_HITS = ("hit", "computer_hit", "torpedo_hit")
_REACH = Clause("SCAN-4", "the gun downs every plane over its cell, and the computer's planes stay on deck")


class Result:
    """One order of the player on turn: all that is told up to the next call for orders, or to the end of the game."""

    def __init__(self, state: State, ear: Ear) -> None:
        self._state, self._ear, self._since = state, ear, ear.at
        self._enemy = state.enemy
        self._told = ear.take_until("orders", "victory")
        self._kinds = {fact[0] for fact in self._told}
        self._found: list[Cell] = []
        self._sunk: list[str] = []
        if ear.cut and not ear.next()[0]:
            raise LostError

    def order(self, order: Order, target: Cell | None, pattern: int) -> Deed:
        """`target` is None if the judge cannot know it."""
        state, ear = self._state, self._ear
        cells = order.cover(ear.profile.grid, target, pattern) if target else ()
        if order.is_weapon:
            state.own = replace(state.own, spent=(*state.own.spent, order.name))
            if not (target and cells):
                self._unnamed_weapon(order.clause)
            elif order is TORPEDO:
                self._torpedo(cells)
            else:
                self._missile(order.clause, target, cells)
        else:
            self._check(order.clause, self._kinds.isdisjoint((*_HITS, "sunk")), "no hit on a ship")
            {SONAR: self._sonar, SURVEY: self._survey, FLIGHT: self._flight, GUN: self._gun}[order](target, cells)
        damage.explain(state, ear, self._enemy.chart, order.clause, self._since)
        return self._done(order.name, target, pattern)

    def unnamed(self) -> Deed:
        """An order of the computer's, told in the maker's own words."""
        state = self._state
        if "bird_down" in self._kinds and self._kinds.isdisjoint(_HITS):
            flying = [plane for plane in self._enemy.planes if plane.status == "flying"]
            planes = [
                plane if plane not in flying else plane._replace(sure=False) if flying[1:] else _downed(plane)
                for plane in self._enemy.planes
            ]
            if flying:
                state.enemy = replace(self._enemy, planes=tuple(planes))
                return self._done("gun", None, 1)
        if exploded(self._told) is not False or not self._kinds.isdisjoint((*_HITS, *COMPUTERS_SINKINGS)):
            self._unnamed_weapon(clauses.RESULT)
        return self._done("order", None, 1)

    def _done(self, order: str, target: Cell | None, pattern: int) -> Deed:
        deed = Deed(self._state.player, order, target, pattern, tuple(self._found), tuple(self._sunk))
        self._ear.deeds.append(deed)
        return deed

    def _check(self, clause: Clause, holds: object, expected: str) -> None:
        self._ear.check(clause, holds, expected, self._since)

    def _strike(self, cells: Iterable[Cell], clause: Clause) -> None:
        names = COMPUTERS_SINKINGS if self._state.computers_turn else ("sunk",)
        told = values(self._told, *names)
        self._sunk = damage.strike(self._state, self._ear, frozenset(cells), told, clause, self._since)

    def _named_hits(self) -> list[Cell]:
        return list(dict.fromkeys(values(self._told, *_HITS)))

    def _unnamed_weapon(self, clause: Clause) -> None:
        named = self._named_hits()
        listed = "torpedo_hit" in self._kinds or self._ear.profile.pins.get("missile_hits") == "named"
        if named and (listed or named[1:]):
            self._check(clause, False not in map(self._enemy.is_live, named), "hits only where a ship is not yet hit")
            self._found = named
            damage.note_on_chart(self._state, contacts=[[cell] for cell in named])
        elif named or exploded(self._told) is not False:
            damage.blur(self._state)
        self._strike(self._found, clauses.SINKING)

    def _missile(self, clause: Clause, target: Cell, cells: Sequence[Cell]) -> None:
        """The manual promises only an explosion. A unit may also name the target, or else each cell that it hit."""
        state, ear, enemy = self._state, self._ear, self._enemy
        named, blast, live = self._named_hits(), exploded(self._told), enemy.any_live(cells)
        hits = [cell for cell in cells if enemy.is_live(cell)]
        listed = bool(named) and (named != [target] or ear.profile.pins.get("missile_hits") == "named")
        for cell in named if listed or live is False else ():
            old = cell in cells and enemy.is_old_hit(cell)
            possible = cell in cells and enemy.is_live(cell) is not False
            self._check(clauses.OLD_HIT if old else clause, possible, f"no hit at {cell}")
        missed = set(hits).intersection(values(self._told, "miss", "computer_miss"))
        self._check(clause, not missed and (not listed or set(named) >= set(hits)), f"hits at {_listed(hits)}")
        if live or named:
            self._check(clause, blast is not False, f"an explosion, for a hit at {_listed(hits or named)}")
        elif live is False and any(map(enemy.may_be_old_hit, cells)):
            if blast is not None and any(map(enemy.is_old_hit, cells)):
                ear.convention("missile_at_old_hit", "explodes" if blast else "silent")
        elif live is False:
            self._check(clause, not blast, f"no explosion, as no ship lies on {_listed(cells)}")
        if live or (blast and not any(map(enemy.may_be_old_hit, cells))):
            each = set(named) >= set(hits) and bool(named)
            if hits or listed or not named:
                ear.convention("missile_hits", "named" if each else "unnamed")
        self._found = named if listed else hits
        if listed:
            damage.note_on_chart(state, set(cells).difference(named), [[cell] for cell in named])
        elif blast is False:
            damage.note_on_chart(state, clear=cells)
        elif named or (blast and not any(map(enemy.may_be_old_hit, cells))):
            damage.note_on_chart(state, contacts=[cells])
        self._strike(cells, clauses.SINKING if listed else clause)
        if not listed:
            around = frozenset(surroundings(set(cells)))
            state.enemy = replace(state.enemy, blasts=(*state.enemy.blasts, (around, clause)))
        self._script_missile(clause.id, cells)

    def _script_missile(self, requirement: str, cells: Sequence[Cell]) -> None:
        ear, ships = self._ear, self._enemy.ships
        hits = [cell for cell in cells if cell in self._found]
        ear.ours(requirement, "launch")
        if hits:
            ear.ours(requirement, "explosion")
        for cell in hits:
            ear.ours(requirement, "hit", cell)
            for ship in self._sunk:
                if self._enemy.cells:
                    by_this_hit = cell == max(ships[ship].intersection(hits), default=None)
                else:
                    by_this_hit = (("hit", cell), ("sunk", ship)) in pairwise(self._told)
                if by_this_hit:
                    ear.ours("SHOT-3", "sunk", ship)

    def _torpedo(self, path: Sequence[Cell]) -> None:
        state, ear, enemy, clause = self._state, self._ear, self._enemy, clauses.TORPEDO
        named = self._named_hits()
        hit = named[0] if named else None
        first = next((cell for cell in path if enemy.is_live(cell)), None)
        way = f"on the way from {path[0]} to {path[-1]}"
        expected = ear.quote(("torpedo_hit", first)) if first else f"at most one hit, on a ship {way}"
        worded = state.computers_turn or "torpedo_hit" in self._kinds
        self._check(clause, not named[1:] and (hit is None or (hit in path and worded)), expected)
        passed = path[: path.index(hit)] if hit else path
        old = next((cell for cell in passed if enemy.may_be_old_hit(cell)), None)
        if hit is None and old:  # it may have gone no further
            passed = passed[: passed.index(old)]
        self._check(clause, first not in passed, expected)
        if hit and enemy.is_live(hit) is False:
            self._check(clause, enemy.may_be_old_hit(hit), expected)
            ear.convention("torpedo_at_old_hit", "stops")
            hit = None
        elif old and enemy.is_old_hit(old) and (hit or first):
            ear.convention("torpedo_at_old_hit", "passes" if hit else "stops")
        damage.miss(state, passed)
        ear.ours(clause.id, "torpedo")
        if hit:
            self._check(clause, exploded(self._told) is not False, "an explosion")
            self._found = [hit]
            damage.note_on_chart(state, contacts=[[hit]])
            ear.ours(clause.id, "explosion")
            ear.ours(clause.id, "torpedo_hit", hit)
        elif not (old or named):
            ran_out = has_effect(self._told) or state.computers_turn
            self._check(clause, ran_out and not exploded(self._told), "the sound of it running out, and no explosion")
        if not hit:
            ear.ours(clause.id, "fade")
        self._strike(self._found, clauses.SINKING)
        for ship in self._sunk:
            ear.ours("SHOT-3", "sunk", ship)

    def _sonar(self, target: Cell | None, cells: Sequence[Cell]) -> None:
        ear, enemy = self._ear, self._enemy
        contact, live = "sonar_contact" in self._kinds, enemy.any_live(cells) if target else None
        old = any(map(enemy.may_be_old_hit, cells))
        allowed = ("sonar_contact",) * (live is not False or old) + ("sonar_clear",) * (not live)
        heard = self._kinds.intersection(("sonar_contact", "sonar_clear"))
        expected = " or ".join(ear.quote((name,)) for name in allowed)
        self._check(clauses.SONAR, len(heard) == 1 and heard.issubset(allowed), expected)
        if live is False and any(map(enemy.is_old_hit, cells)):
            ear.convention("sonar_at_old_hit", "finds" if contact else "ignores")
        if target and contact:
            self._found = [target]
        damage.note_on_chart(self._state, () if contact else cells, [cells] if cells and contact and not old else ())
        ear.ours("SCAN-1", "ping")
        ear.ours("SCAN-1", "sonar_contact" if contact else "sonar_clear")

    def _survey(self, over: Cell | None, cells: Sequence[Cell]) -> None:
        ear, enemy, told = self._ear, self._enemy, self._told
        sighted = "sighted" in self._kinds
        named = list(dict.fromkeys(values(told[told.index(("sighted",)) :], "cell"))) if sighted else []
        live = [cell for cell in cells if enemy.is_live(cell)]
        expected = ear.quote(("nothing_sighted",)) if over and enemy.any_live(cells) is False else ""
        expected = expected or f"the ships among {_listed(cells)}" + (f": {_listed(live)}" if live else "")
        self._check(clauses.SURVEY, sighted == bool(named) != ("nothing_sighted" in self._kinds), expected)
        if over:
            possible = [cell for cell in cells if enemy.is_live(cell) is not False or enemy.may_be_old_hit(cell)]
            self._check(clauses.SURVEY, set(live) <= set(named) <= set(possible), expected)
        for cell in filter(enemy.is_old_hit, cells):
            ear.convention("plane_at_old_hit", "finds" if cell in named else "ignores")
        self._found = [cell for cell in cells if cell in named]
        fresh = [[cell] for cell in self._found if not enemy.may_be_old_hit(cell)]
        damage.note_on_chart(self._state, set(cells).difference(named), fresh)
        if not self._state.solo:
            self._state.sighted = tuple(named)
        ear.ours("SCAN-2", "sighted" if sighted else "nothing_sighted")
        for cell in self._found:
            ear.ours("SCAN-2", "sighted_cell", cell)

    def _flight(self, target: Cell | None, _: Sequence[Cell]) -> None:
        state = self._state
        self._check(clauses.FLIGHT, has_effect(self._told), "the sound of the plane")
        self._check(clauses.PLANE_TURN, self._kinds.isdisjoint(("sighted", "nothing_sighted")), "no scan in this turn")
        planes = list(state.own.planes)
        planes[state.plane - 1] = Plane("flying", target)
        state.own = replace(state.own, planes=tuple(planes))
        self._ear.ours("SCAN-2", "jet")

    def _gun(self, target: Cell | None, _: Sequence[Cell]) -> None:
        state, ear, enemy = self._state, self._ear, self._enemy
        down = "bird_down" in self._kinds
        there = [plane for plane in enemy.planes if plane.status == "flying" and plane.cell == target and target]
        unsure = [
            plane
            for plane in enemy.planes
            if state.solo
            or (plane.status == "flying" and (None in (plane.cell, target) or (plane in there and not plane.sure)))
            or (plane.status == "shot down" and not plane.sure and plane.cell == target)
        ]
        allowed = {True} if set(there) - set(unsure) else {True, False} if unsure else {False}
        expected = " or ".join(ear.quote(("bird_down" if way else "gun_missed",)) for way in sorted(allowed))
        self._check(clauses.GUN, down in allowed and down != ("gun_missed" in self._kinds), expected)
        self._check(clauses.GUN, not down or exploded(self._told) is not False, "an explosion")
        ear.as_ours(_REACH, down == bool(there), expected)
        ear.ours("SCAN-4", "flak")
        for name in ("explosion", "bird_down") if down else ("gun_missed",):
            ear.ours("SCAN-4", name)
        if down and not state.solo:
            self._found = [target] if target else []
            sure = len(there + [plane for plane in unsure if plane not in there]) == 1
            planes = [
                Plane("shot down", plane.cell, sure) if plane in there or plane in unsure else plane
                for plane in enemy.planes
            ]
            state.enemy = replace(enemy, planes=tuple(planes))


def _downed(plane: Plane) -> Plane:
    return Plane("shot down", plane.cell)


def _listed(cells: Iterable[Cell]) -> str:
    return ", ".join(map(str, cells))
