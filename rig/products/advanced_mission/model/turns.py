"""Whose turn it is after an order, and the computer's turns, which are judged as they are told."""

from rig.core.cells import Cell
from rig.products.advanced_mission.model.ear import Ear
from rig.products.advanced_mission.model.orders import SONAR, WEAPONS, Order
from rig.products.advanced_mission.model.results import Result
from rig.products.advanced_mission.model.state import Deed, Phase, State

_TAKES_THE_TURN = {
    **{weapon.name: "WEAPON-5" for weapon in WEAPONS.values()},
    "shot": "MISSION-1",
    "sonar": "SCAN-1",
    "flight": "SCAN-2",
    "survey": "SCAN-2",
    "gun": "SCAN-4",
}


def start_turn(state: State, player: int) -> None:
    state.player = player
    state.shots_left = state.own.afloat if state.mission == "salvo" else 1


def go_on(state: State, ear: Ear, deed: Deed) -> None:
    """From the end of one order until a person is asked for the next, or the game is over."""
    while state.enemy.afloat:
        state.shots_left -= not (state.mission == "bonus" and deed.found)
        if not state.shots_left:
            start_turn(state, 1 - state.player)
        ear.line("orders", _TAKES_THE_TURN[deed.order], state.player + 1)
        if not state.own.chart:
            state.phase = Phase.ORDERS
            return
        deed = _computers_order(state, ear)
    ear.line("defeat" if state.own.chart else "victory", "SHOT-3")
    state.phase, state.winner = Phase.OVER, state.player


def _computers_order(state: State, ear: Ear) -> Deed:
    if state.advanced and not ear.comes("launch"):
        for order, opening in (
            *((weapon, f"{weapon.name}_armed") for weapon in WEAPONS.values()),
            (SONAR, "sonar_ready"),
        ):
            if ear.comes(opening):
                return Result(state, ear).order(order, *_computers_aim(state, ear, order, opening))
    return Result(state, ear).shot(None)


def _computers_aim(state: State, ear: Ear, order: Order, opening: str) -> tuple[Cell, int]:
    ear.line(opening, order.requirement)
    if order.ship in state.own.sunk:
        ear.reject("WEAPON-5" if order.rounds else "SCAN-1", "no order for a ship that is sunk")
    if order.rounds and not state.own.rounds(order):
        ear.reject("WEAPON-5", "no order for a weapon that is spent")
    (pattern,) = ear.read("pattern_selected", order.requirement, "a firing pattern") if order.shapes[1:] else (1,)
    (target,) = ear.read("computer_target", order.requirement, "the computer's target")
    if not order.cover(target, pattern):
        ear.reject("WEAPON-6", f"a target that is allowed for the {order.name}")
    return target, pattern
