"""What fire does to the enemy's ships and planes, and whether the sinkings that were told agree with it."""

from collections.abc import Collection, Iterable, Sequence
from itertools import filterfalse

from msgspec.structs import replace

from rig.core.cells import Cell
from rig.judging.clauses import Clause
from rig.products.advanced_mission import clauses
from rig.products.advanced_mission.chart import Area, Chart
from rig.products.advanced_mission.judge.ear import Ear
from rig.products.advanced_mission.judge.state import Plane, Side, State

_EXPLAINED = "an answer that some legal fleet explains, with all the answers before it"


def miss(state: State, cells: Collection[Cell]) -> None:
    """None of these cells was live."""
    enemy = state.enemy
    if not enemy.struck.issuperset(cells):
        chart = enemy.chart and enemy.chart.clear(cells)
        state.enemy = replace(enemy, chart=chart, struck=enemy.struck.union(cells))


def strike(state: State, ear: Ear, cells: Area, told: Sequence[str], clause: Clause, since: int) -> list[str]:
    """Whatever lay on these cells is hit. Returns the ships that sank. `clause` is to blame if too few or many did."""
    enemy, names = state.enemy, ear.profile.grid.names
    struck = enemy.struck | cells
    afloat = list(filterfalse(enemy.sunk.__contains__, names))
    due = [name for name in afloat if enemy.ships[name] <= struck] if enemy.cells else []
    certain = bool(enemy.cells) and not enemy.vague
    sunk = list(dict.fromkeys(told))
    if _wins_without_naming(state, ear, afloat, due, sunk, certain=certain):
        sunk += [name for name in afloat if name not in sunk]
    possible = due if certain else afloat
    if (due or sunk) and not (set(due) <= set(sunk) <= set(possible)):
        expected = " and ".join(ear.quote(("sunk", name)) for name in due) or "no sinking"
        ear.fail(clauses.SINKING if len(due) == len(sunk) else clause, expected, since)
    for name in sunk:
        ear.held.append(clauses.SINKING.id)
        struck = struck | enemy.ships[name] if enemy.cells else struck
    chart = enemy.chart and enemy.chart.strike(cells, sunk)
    enemy = replace(enemy, struck=struck, chart=chart, sunk=(*enemy.sunk, *sunk))
    if enemy.planes and not (state.solo and not state.player):  # the computer's may have left without a word
        enemy = replace(enemy, planes=tuple(_after_fire(plane, enemy, cells) for plane in enemy.planes))
    state.enemy = enemy
    return sunk


def _wins_without_naming(
    state: State, ear: Ear, afloat: list[str], due: list[str], sunk: list[str], *, certain: bool
) -> bool:
    """The last sinking may be told only as the end of the game, which the computer puts in words of its own."""
    if certain and due != afloat:
        return False
    if ear.next()[0] == "victory":
        return certain or len(afloat) - len(sunk) == 1
    return state.computers_turn and not ear.next()[0] and (certain or len(afloat) - len(sunk) == 1) and not ear.cut


def _after_fire(plane: Plane, side: Side, cells: Area) -> Plane:
    if plane.status != "on deck":
        return plane
    if plane.cell in cells or "carrier" in side.sunk:
        return Plane("lost on deck", plane.cell)
    unseen = plane.cell is None and not (side.cells and cells.isdisjoint(side.ships["carrier"]))
    return plane._replace(sure=False) if unseen or side.vague else plane


def blur(state: State) -> None:
    """A weapon fell, and the unit did not say where."""
    state.enemy = replace(state.enemy, vague=True, chart=None)


def note_on_chart(state: State, clear: Iterable[Cell] = (), contacts: Iterable[Iterable[Cell]] = ()) -> None:
    if chart := state.enemy.chart:
        for area in contacts:
            chart = chart.contact(area)
        state.enemy = replace(state.enemy, chart=chart.clear(clear))


def explain(state: State, ear: Ear, before: Chart | None, clause: Clause, since: int) -> None:
    """Some legal fleet must fit all that was told of a hidden one."""
    if (chart := state.enemy.chart) and chart is not before and (explained := chart.explained()) is not chart:
        if explained is None:
            ear.fail(clause, _EXPLAINED, since)
        state.enemy = replace(state.enemy, chart=explained)


def suspect(side: Side, cell: Cell, usual: Clause) -> Clause:
    """A cell that is not as it should be tells against the last weapon that fell around it."""
    for area, clause in reversed(side.blasts):
        if cell in area:
            return clause
    return usual
