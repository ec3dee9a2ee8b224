"""What fire does to the enemy's ships and planes, and whether the sinkings that were told agree with it."""

from collections.abc import Collection, Iterable, Sequence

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
        ships, taken, chart, planes, struck, *rest = enemy
        state.enemy = Side(ships, taken, chart and chart.clear(cells), planes, struck.union(cells), *rest)  # type: ignore[arg-type]


def strike(state: State, ear: Ear, cells: Area, told: Sequence[str], clause: Clause, since: int) -> list[str]:
    """Whatever lay on these cells is hit. Returns the ships that sank. `clause` is to blame if too few or many did."""
    enemy, names = state.enemy, ear.profile.grid.names
    struck = enemy.struck | cells
    afloat = [name for name in names if name not in enemy.sunk]
    due = [name for name in afloat if enemy.cells and enemy.ships[name] <= struck]
    certain = bool(enemy.cells) and not enemy.vague
    sunk = list(dict.fromkeys(told))
    if _wins_without_naming(state, ear, afloat, due, sunk, certain=certain):
        sunk += [name for name in afloat if name not in sunk]
    possible = due if certain else afloat
    if not (set(due) <= set(sunk) <= set(possible)):
        expected = " and ".join(ear.quote(("sunk", name)) for name in due) or "no sinking"
        ear.fail(clauses.SINKING if len(due) == len(sunk) else clause, expected, since)
    ear.held += [clauses.SINKING.id] * len(sunk)
    struck = struck.union(*(enemy.ships[name] for name in sunk if enemy.cells))
    chart = enemy.chart and enemy.chart.strike(cells, sunk)
    enemy = enemy._replace(struck=struck, chart=chart, sunk=(*enemy.sunk, *sunk))
    if enemy.planes and not (state.solo and not state.player):  # the computer's may have left without a word
        enemy = enemy._replace(planes=tuple(_after_fire(plane, enemy, cells) for plane in enemy.planes))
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
    state.enemy = state.enemy._replace(vague=True, chart=None)


def note_on_chart(state: State, clear: Iterable[Cell] = (), contacts: Iterable[Iterable[Cell]] = ()) -> None:
    if chart := state.enemy.chart:
        for area in contacts:
            chart = chart.contact(area)
        state.enemy = state.enemy._replace(chart=chart.clear(clear))


def explain(state: State, ear: Ear, before: Chart | None, clause: Clause, since: int) -> None:
    """Some legal fleet must fit all that was told of a hidden one."""
    if (chart := state.enemy.chart) and chart is not before and (explained := chart.explained()) is not chart:
        if explained is None:
            ear.fail(clause, _EXPLAINED, since)
        state.enemy = state.enemy._replace(chart=explained)


def suspect(side: Side, cell: Cell, usual: Clause) -> Clause:
    """A cell that is not as it should be tells against the last weapon that fell around it."""
    return next((clause for area, clause in reversed(side.blasts) if cell in area), usual)
