"""Whose turn it is after an order, and the computer's turns, which are judged as they are told."""

from rig.core.cells import Cell
from rig.judging.clauses import Clause
from rig.products.advanced_mission import clauses
from rig.products.advanced_mission.judge.ear import Ear, LostError, values
from rig.products.advanced_mission.judge.prompts import move
from rig.products.advanced_mission.judge.results import Result
from rig.products.advanced_mission.judge.shots import COMPUTERS_RESULTS, RESULTS, shot
from rig.products.advanced_mission.judge.state import Deed, State
from rig.products.advanced_mission.orders import ORDERS, SONAR, WEAPONS, Order
from rig.products.advanced_mission.speech import Fact, Phase

_TAKES_THE_TURN = {
    **{weapon.name: clauses.WEAPON_TURN for weapon in WEAPONS.values()},
    "sonar": clauses.SONAR_TURN,
    "flight": clauses.PLANE_TURN,
    "survey": clauses.PLANE_TURN,
    "gun": clauses.GUN_TURN,
}
_OPENINGS = {f"{weapon.name}_armed": weapon for weapon in WEAPONS.values()} | {"sonar_ready": SONAR}
_ON_THE_GRID = Clause("WEAPON-6", "the computer's patterns lie wholly on the grid")
_ANNOUNCED = Clause("MISSION-1", "the computer fires a shot or a weapon, or uses sonar, and says where")


def start_turn(state: State, ear: Ear, player: int) -> None:
    state.player = player
    state.shots_left = len(ear.profile.grid.ships) - len(state.own.sunk) if state.mission == "salvo" else 1


def call_shot(state: State, ear: Ear, cell: Cell | None) -> None:
    """A person's plain shot. In Salvo the unit may keep its result back until the last of the turn is called."""
    if state.mission != "salvo":
        go_on(state, ear, shot(state, ear, cell))
        return
    told = ear.next()[0] in RESULTS
    if state.shots_left > 1 and (told or not ear.cut):
        ear.convention("salvo_results", "at_once" if told else "after_the_last")
    if not state.called and (told or state.shots_left == 1 or ear.cut):
        go_on(state, ear, shot(state, ear, cell))
        return
    if cell is None:
        raise LostError
    state.called, state.defers = (*state.called, cell), True
    while state.called and not _has_won(state, ear) and (state.shots_left == 1 or ear.next()[0] in RESULTS):
        if (result := ear.next())[0] not in RESULTS or result[1] not in state.called:
            if ear.cut:
                raise LostError
            ear.unexpected(clauses.SALVO_TOLD, f"the results at {', '.join(map(str, state.called))}")
        shot(state, ear, result[1])
        ear.held.append(clauses.SALVO_TOLD.id)
        place = state.called.index(result[1])
        state.called = state.called[:place] + state.called[place + 1 :]
    go_on(state, ear, Deed(state.player, "shot", cell))


def go_on(state: State, ear: Ear, deed: Deed) -> None:
    """From the end of one order until a person is asked for the next, or the game is over."""
    move(state, ear, Phase.ORDERS)
    ships = len(ear.profile.grid.ships)
    while len(state.sides[1 - state.player].sunk) < ships:
        clause = _TAKES_THE_TURN.get(deed.order) or clauses.TURNS[state.mission]
        state.shots_left -= not (state.mission == "bonus" and deed.found)
        if state.shots_left:  # the manual has no prompt within a turn
            ear.ours(clause.id, "orders", state.player + 1)
            if ear.take(("orders", state.player + 1)):
                ear.held.append(clause.id)
            elif ear.next() == ("orders", 2 - state.player):
                ear.fail(clause, f"another shot for player {state.player + 1}")
        else:
            start_turn(state, ear, 1 - state.player)
            ear.hear(clause, "orders", state.player + 1)
        if not (state.solo and state.player):
            return
        deed = _computers_order(state, ear) if state.advanced else shot(state, ear, None)
    _end_game(state, ear)


def _has_won(state: State, ear: Ear) -> bool:
    return len(state.enemy.sunk) == len(ear.profile.grid.ships)


def _end_game(state: State, ear: Ear) -> None:
    state.phase, state.winner, state.called = Phase.OVER, state.player, ()
    while state.mission == "salvo" and ear.next()[0] in ("miss", "computer_miss"):  # the rest of the salvo
        ear.take(ear.next())
    if not state.computers_turn:
        ear.hear(clauses.VICTORY, "victory")
        return
    ear.convention("computer_wins", "congratulations" if ear.take(("victory",)) else "own_words")
    ear.ours("SHOT-3", "defeat")
    ear.check(clauses.VICTORY, not ear.next()[0], "the end of the game")


def _computers_order(state: State, ear: Ear) -> Deed:
    """The manual does not say how it is told. The more the unit says, the more is checked."""
    since = ear.at
    told = ear.take_until("orders", "victory")
    ear.at = since
    order = next(filter(None, map(_order_named, told)), None)
    if order is None:
        results = [fact for fact in told if fact[0] in COMPUTERS_RESULTS]
        if results == [ear.next()]:
            return shot(state, ear, None)
        ear.as_ours(_ANNOUNCED, False, "a shot, a weapon or sonar")
        return Result(state, ear).unnamed()
    if order.ship in state.own.sunk:
        ear.fail(clauses.WEAPON_GONE if order.is_weapon else clauses.SONAR_SUNK, "no order for a ship that is sunk")
    if order.is_weapon and state.own.spent.count(order.name) >= ear.profile.manual.rounds[order.name]:
        ear.fail(clauses.WEAPON_GONE, "no order for a weapon that is spent")
    return Result(state, ear).order(order, *_computers_aim(ear, order, told))


def _order_named(fact: Fact) -> Order | None:
    if fact[0] == "weapon":
        return ORDERS[fact[1]]
    return ORDERS["torpedo"] if fact[0] == "torpedo_hit" else _OPENINGS.get(fact[0])


def _computers_aim(ear: Ear, order: Order, told: list[Fact]) -> tuple[Cell | None, int]:
    grid, requirement = ear.profile.grid, order.clause.id
    patterns = values(told, "pattern_selected") if order.shapes[1:] else [1]
    targets = values(told, "computer_target")
    if not (targets and patterns and patterns[0] in order.patterns and grid.on_board(targets[0])):
        ear.as_ours(_ANNOUNCED, False, "the pattern and the target")
        return None, 1
    ear.ours(requirement, next(line for line, each in _OPENINGS.items() if each is order))
    if order.shapes[1:]:
        ear.ours(requirement, "pattern_selected", patterns[0])
    ear.ours(requirement, "computer_target", targets[0])
    ear.as_ours(_ON_THE_GRID, order.fits(grid, targets[0], patterns[0]), f"a target that suits the {order.name}")
    return targets[0], patterns[0]
