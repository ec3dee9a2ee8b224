"""How a person gives an order, key by key."""

from rig.products.advanced_mission.face import PLANE_KEYS
from rig.products.advanced_mission.model.ear import Ear
from rig.products.advanced_mission.model.orders import FLIGHT, GUN, SONAR, WEAPONS, Order
from rig.products.advanced_mission.model.placing import PLANES
from rig.products.advanced_mission.model.prompts import choice, enter, refuse, submit
from rig.products.advanced_mission.model.results import Result
from rig.products.advanced_mission.model.state import Phase, State
from rig.products.advanced_mission.model.turns import go_on
from rig.products.advanced_mission.profile import Profile


def gun_is_off(state: State, profile: Profile) -> bool:
    return (state.own if profile.gun_off_after == "own_planes" else state.enemy).planes_shot_down == PLANES


def _orders(state: State, ear: Ear, key: str) -> None:
    if key == "fire":
        cells = submit(state, ear, 1, "SHOT-1")
        go_on(state, ear, Result(state, ear).shot(cells[0])) if cells else refuse(state, ear, "SHOT-1")
    elif not state.advanced:
        return
    elif key in WEAPONS:
        _arm(state, ear, WEAPONS[key])
    elif key in PLANE_KEYS:
        if requirement := _call_plane(state, ear, key):
            ear.line("plane_reporting", requirement, state.plane)
            _aim(state, ear, FLIGHT)
    elif key == "gun" and gun_is_off(state, ear.profile):
        ear.silence("SCAN-5")
    elif key == "gun":
        _aim(state, ear, GUN, "SCAN-5" if any(side.planes_shot_down for side in state.sides) else "")
    elif key == "scan":
        state.phase, state.entry = Phase.SCANNER, ()


def _arm(state: State, ear: Ear, weapon: Order) -> None:
    if weapon.ship in state.own.sunk:
        _decline(state, ear, "ship_lost", "WEAPON-5", weapon.ship)
    elif not state.own.rounds(weapon):
        _decline(state, ear, "no_ammunition", "WEAPON-5")
    else:
        ear.line(f"{weapon.name}_armed", weapon.requirement)
        _aim(state, ear, weapon)


def _aim(state: State, ear: Ear, order: Order, requirement: str = "") -> None:
    state.order, state.pattern = order, 1
    enter(state, ear, Phase.PATTERN if order.shapes[1:] else Phase.TARGET, requirement)


def _decline(state: State, ear: Ear, line: str, requirement: str, *values: object) -> None:
    ear.line(line, requirement, *values)
    enter(state, ear, Phase.ORDERS, requirement)


def _call_plane(state: State, ear: Ear, key: str) -> str | None:
    """The requirement that its answer shows, or None if it is lost and the unit has said so."""
    state.plane = PLANE_KEYS.index(key) + 1
    status = state.own.planes[state.plane - 1].status
    if status in ("lost on deck", "shot down"):
        _decline(state, ear, "plane_lost", "SCAN-4" if status == "shot down" else "SCAN-3", state.plane)
        return None
    return "SCAN-3" if not state.own.struck.isdisjoint(state.own.ships[0]) else "SCAN-2"


def _scanner(state: State, ear: Ear, key: str) -> None:
    if key == SONAR.ship and key in state.own.sunk:
        _decline(state, ear, "ship_lost", "SCAN-1", key)
    elif key == SONAR.ship:
        ear.line("sonar_ready", "SCAN-1")
        _aim(state, ear, SONAR)
    elif key in PLANE_KEYS and (requirement := _call_plane(state, ear, key)):
        if state.own.planes[state.plane - 1].status == "on deck":
            _decline(state, ear, "plane_on_deck", "SCAN-2", state.plane)
        else:
            enter(state, ear, Phase.SURVEY, requirement)


def _pattern(state: State, ear: Ear, key: str) -> None:
    if pattern := choice(key, 2):
        state.pattern = pattern
        ear.line("pattern_selected", state.order.requirement, pattern)
        enter(state, ear, Phase.TARGET)


def _target(state: State, ear: Ear, key: str) -> None:
    order = state.order
    if key != order.submit:
        return
    requirement = "WEAPON-6" if order.rounds or order is SONAR else order.requirement
    cells = submit(state, ear, 1, requirement)
    if not cells or not order.cover(cells[0], state.pattern):
        refuse(state, ear, requirement if cells else order.requirement)
    elif order.confirms:
        state.target = cells[0]
        enter(state, ear, Phase.CONFIRM)
    else:
        go_on(state, ear, Result(state, ear).order(order, cells[0], 1))


def _confirm(state: State, ear: Ear, key: str) -> None:
    if key == "fire":
        go_on(state, ear, Result(state, ear).order(state.order, state.target, state.pattern))


def _survey(state: State, ear: Ear, key: str) -> None:
    if pattern := choice(key, 2):
        state.pattern = pattern
        enter(state, ear, Phase.SWEEP)


def _sweep(state: State, ear: Ear, key: str) -> None:
    if key == "scan":
        go_on(state, ear, Result(state, ear).survey(state.own.planes[state.plane - 1].cell, state.pattern))


KEYS = {
    Phase.ORDERS: _orders,
    Phase.SCANNER: _scanner,
    Phase.PATTERN: _pattern,
    Phase.TARGET: _target,
    Phase.CONFIRM: _confirm,
    Phase.SURVEY: _survey,
    Phase.SWEEP: _sweep,
}
