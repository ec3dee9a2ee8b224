"""How a person gives an order, key by key."""

from collections.abc import Sequence

from msgspec.structs import replace

from rig.core.cells import Cell
from rig.judging.clauses import Clause
from rig.products.advanced_mission import clauses
from rig.products.advanced_mission.face import PLANE_KEYS, TOP_ROW
from rig.products.advanced_mission.judge.ear import Ear, values
from rig.products.advanced_mission.judge.prompts import (
    ENTRY_KEPT,
    Question,
    Verdict,
    choice,
    doubt,
    doubted,
    enter,
    move,
    stay,
    stays,
    stray,
    submit,
)
from rig.products.advanced_mission.judge.results import Result
from rig.products.advanced_mission.judge.shots import RESULTS
from rig.products.advanced_mission.judge.state import Plane, State
from rig.products.advanced_mission.judge.turns import call_shot, go_on
from rig.products.advanced_mission.orders import FLIGHT, GUN, SONAR, SURVEY, TORPEDO, WEAPONS, Order, on_edge
from rig.products.advanced_mission.speech import Phase, plain, words_of

_PLANES_KEPT = Clause("SCAN-3", "a plane is lost only by a hit on its own cell, or by the gun over it")
_GUN_KEPT = Clause("SCAN-5", "only planes that were shot down count towards switching the gun off")
_ONE_ORDER = Clause("KEY-1", "only Cancel leaves an order that has been begun")
_BEGINNINGS = (*(f"{weapon.name}_armed" for weapon in WEAPONS.values()), "ask_bandit", "plane_reporting")
_SCANS = ("sonar_ready", "plane_ready")


def _shot_verdict(state: State, _: Ear, cells: Sequence[Cell]) -> Verdict:
    enemy = state.enemy
    if cells[0] in state.called:
        return None
    if cells[0] not in enemy.struck:
        return None if enemy.vague else True
    if enemy.is_old_hit(cells[0]):
        return True
    return None if state.own.spent or enemy.may_be_old_hit(cells[0]) else "shot_at_old_miss"


def _target_verdict(state: State, ear: Ear, cells: Sequence[Cell]) -> Verdict:
    order, grid, (cell,) = state.order, ear.profile.grid, cells
    if order is FLIGHT and any(each[:2] == ("flying", cell) for each in state.own.planes):
        return None
    if order.fits(grid, cell, state.pattern):
        return True
    if order is TORPEDO:
        return on_edge(grid, cell) and "torpedo_along_edge"
    return {FLIGHT: "plane_at_edge", SONAR: "sonar_over_edge"}.get(order, "missile_over_edge")


SHOT = Question(1, _shot_verdict, clauses.SHOT_TAKEN, clauses.SHOT_TAKEN)


def target_question(order: Order) -> Question:
    return Question(1, _target_verdict, order.procedure, order.clause)


def _orders(state: State, ear: Ear, key: str) -> None:
    if key == "fire":
        _fire(state, ear)
    elif not state.advanced:
        stray(state, ear, clauses.PLAIN_MISSIONS)
    elif key in WEAPONS:
        _arm(state, ear, WEAPONS[key])
    elif key in PLANE_KEYS:
        if clause := _call_plane(state, ear, key, ear.comes("ask_target")):
            ear.hear(clause, "plane_reporting", state.plane)
            _aim(state, ear, FLIGHT)
    elif key == "gun":
        _call_gun(state, ear)
    else:
        move(state, ear, Phase.SCANNER)
        ear.moved_on = False
        stay(state, ear, clauses.SONAR)


def _fire(state: State, ear: Ear) -> None:
    before, told = state.doubt, ear.next()
    if (cells := submit(state, ear, SHOT)) is None:
        return
    if cells and before and told[0] in RESULTS and told[1] != cells[0] and not state.called:
        state.doubt, cells = before, []
        doubted(state, ear, clauses.RESULT, "a result at the cell that was typed")
    call_shot(state, ear, cells[0] if cells else None)


def _arm(state: State, ear: Ear, weapon: Order) -> None:
    if weapon.ship in state.own.sunk:
        _decline(state, ear, clauses.WEAPON_GONE, "ship_lost", weapon.ship)
    elif state.own.spent.count(weapon.name) >= ear.profile.manual.rounds[weapon.name]:
        _decline(state, ear, clauses.WEAPON_GONE, "no_ammunition")
    else:
        refused = ear.comes("ship_lost", "no_ammunition", "orders")
        ear.hear(clauses.WEAPON_READY if refused else weapon.procedure, f"{weapon.name}_armed")
        _aim(state, ear, weapon)


def _aim(state: State, ear: Ear, order: Order, clause: Clause | None = None) -> None:
    state.order, state.pattern = order, 1
    enter(state, ear, Phase.PATTERN if order.shapes[1:] else Phase.TARGET, clause)


def _decline(state: State, ear: Ear, clause: Clause, *line: str) -> None:
    """The manual gives its words only as examples, so any will do that are not false."""
    orders = plain(ear.profile.phrasebook.say(("orders", state.player + 1)))
    told = words_of(ear.sounds).replace(orders, "").strip() or ear.cut
    true = set(values(ear.facts, "ship_lost", "sunk")) <= set(line[1:])
    ear.check(clause, told and true and ear.next()[0] in ("", "orders", "sunk"), ear.quote(line))
    ear.take(("sunk", *line[1:]))
    ear.ours(clause.id, *line)
    enter(state, ear, Phase.ORDERS, clause)


def _refuse_in_own_words(state: State, ear: Ear, clause: Clause, *line: str | int) -> None:
    """After Scan, a unit that does not ask for orders may or may not still be waiting for a scanner."""
    ear.ours(clause.id, *line)
    ear.ours(clause.id, "orders", state.player + 1)
    state.astray |= state.phase is not Phase.ORDERS
    if state.entry:
        doubt(state, ENTRY_KEPT)
    if ear.take(("orders", state.player + 1)):
        move(state, ear, Phase.ORDERS)
    stay(state, ear, clause)


def _call_plane(state: State, ear: Ear, key: str, answers: bool | None) -> Clause | None:
    """The clause that its answer shows, or None if it is lost and the unit has refused it."""
    state.plane = PLANE_KEYS.index(key) + 1
    own, plane = state.own, state.own.planes[state.plane - 1]
    clause = clauses.PLANE_DOWN if plane.status == "shot down" else clauses.PLANE_LOST
    if not plane.sure and answers is not None:
        ear.as_ours(_PLANES_KEPT, answers != plane.is_lost, f"plane {state.plane} {plane.status}")
        if answers == plane.is_lost:
            status = {"on deck": "lost on deck", "flying": "shot down", "shot down": "flying"}[plane.status]
            plane = plane._replace(status=status)  # type: ignore[arg-type]
        plane = plane._replace(sure=True)
        state.own = replace(own, planes=(plane, own.planes[1]) if state.plane == 1 else (own.planes[0], plane))
    if plane.is_lost:
        ear.check(clause, not answers, f"plane {state.plane} to be refused, as it was {plane.status}")
        _refuse_in_own_words(state, ear, clause, "plane_lost", state.plane)
        return None
    under_fire = bool(own.cells) and not own.struck.isdisjoint(own.ships["carrier"])
    return clause if under_fire else FLIGHT.procedure


def _call_gun(state: State, ear: Ear) -> None:
    counted, others = (state.own, state.enemy)[:: 1 if ear.profile.manual.gun_off_after == "own_planes" else -1]
    off = all(plane.status == "shot down" for plane in counted.planes)
    answers = ear.comes("ask_bandit")
    if off and all(plane.sure for plane in counted.planes):
        ear.check(clauses.GUN_OFF, not answers, "no answer from the gun")
    elif _has_plane(counted.planes) and _has_plane(others.planes):
        ear.check(clauses.GUN_OFF, answers or ear.has_words() or ear.cut, ear.quote(("ask_bandit",)))
        answers = True
    else:
        ear.as_ours(_GUN_KEPT, answers != off, "no answer from the gun" if off else ear.quote(("ask_bandit",)))
    ear.requirement = "SCAN-5"
    if answers:
        losses = any(plane.is_lost for side in state.sides for plane in side.planes)
        _aim(state, ear, GUN, clauses.GUN_OFF if losses else None)
    else:
        stray(state, ear, clauses.GUN_OFF)


def _has_plane(planes: Sequence[Plane]) -> bool:
    return any(plane.sure and not plane.is_lost for plane in planes)


def _scanner(state: State, ear: Ear, key: str) -> None:
    if key == SONAR.ship and not (state.astray and ear.comes("torpedo_armed", "no_ammunition")):
        if key in state.own.sunk:
            ear.hear(clauses.SONAR_SUNK, "ship_lost", key)
            enter(state, ear, Phase.ORDERS, clauses.SONAR_SUNK)
        else:
            ear.hear(clauses.SONAR_SUNK if ear.comes("orders") else SONAR.procedure, "sonar_ready")
            _aim(state, ear, SONAR)
    elif key in PLANE_KEYS and not (state.astray and ear.comes("ask_target")):
        _call_surveyor(state, ear, key)
    elif key == "fire" and ear.next()[0] in RESULTS:
        ear.as_ours(_ONE_ORDER, False, "silence")
        state.phase, state.doubt = Phase.ORDERS, ENTRY_KEPT
        _fire(state, ear)
    else:
        aside(state, ear, key)


def _call_surveyor(state: State, ear: Ear, key: str) -> None:
    ready = ear.comes("plane_ready")
    on_deck = state.own.planes[PLANE_KEYS.index(key)].status == "on deck"
    if not (clause := _call_plane(state, ear, key, None if on_deck and not ready else ready)):
        return
    state.order = SURVEY
    if on_deck and not ready:
        if state.own.planes[state.plane - 1].sure:
            ear.convention("scan_from_deck", "refused")
        _refuse_in_own_words(state, ear, SURVEY.procedure, "plane_on_deck", state.plane)
    else:
        enter(state, ear, Phase.SURVEY, clause)
        if on_deck:
            stay(state, ear, clause)


def _pattern(state: State, ear: Ear, key: str) -> None:
    if pattern := choice(key, 2):
        state.pattern = pattern
        ear.hear(state.order.procedure, "pattern_selected", pattern)
        enter(state, ear, Phase.TARGET)
    else:
        aside(state, ear, key)


def _target(state: State, ear: Ear, key: str) -> None:
    order = state.order
    if key != order.submit:
        # Sonar may be sent by Fire as well, since the manual does not forbid it.
        if not (order is SONAR and key == "fire" and ear.comes("sonar_contact", "sonar_clear")):
            aside(state, ear, key)
            return
        ear.as_ours(_ONE_ORDER, False, "silence")
    if (cells := submit(state, ear, target_question(order))) is None:
        return
    state.target = cells[0] if cells else None
    if order.confirms:
        enter(state, ear, Phase.CONFIRM)
    else:
        go_on(state, ear, Result(state, ear).order(order, state.target, 1))


def _confirm(state: State, ear: Ear, key: str) -> None:
    if key == "fire":
        go_on(state, ear, Result(state, ear).order(state.order, state.target, state.pattern))
    else:
        aside(state, ear, key)


def _survey(state: State, ear: Ear, key: str) -> None:
    if (pattern := choice(key, 2)) and not (_may_refuse_survey(state, ear) and stays(state, ear)):
        state.pattern = pattern
        enter(state, ear, Phase.SWEEP)
    else:
        aside(state, ear, key)


def _sweep(state: State, ear: Ear, key: str) -> None:
    plane, scans = state.own.planes[state.plane - 1], ear.comes("sighted", "nothing_sighted")
    if not (scans if key == "fire" else key == "scan" and (scans or not _may_refuse_survey(state, ear))):
        aside(state, ear, key)
        return
    ear.as_ours(_ONE_ORDER, key == "scan", "silence")
    if plane.status == "on deck":
        ear.convention("scan_from_deck", "allowed")
    go_on(state, ear, Result(state, ear).order(SURVEY, plane.cell if plane.status == "flying" else None, state.pattern))


def _may_refuse_survey(state: State, ear: Ear) -> bool:
    plane = state.own.planes[state.plane - 1]
    return plane.status == "on deck" or plane.cell is None or on_edge(ear.profile.grid, plane.cell)


def aside(state: State, ear: Ear, key: str) -> None:
    """In the midst of an order, the manual gives this key no meaning. It may begin another, or change the pattern."""
    line = ear.next()
    no_scanner = state.phase is Phase.SCANNER and line[0] in _SCANS and not state.astray  # yet the key began a scan
    if key in TOP_ROW and ear.comes(*_BEGINNINGS, *_SCANS) and not no_scanner:
        ear.as_ours(_ONE_ORDER, False, "silence")
        state.phase, state.astray = Phase.SCANNER if line[0] in _SCANS else Phase.ORDERS, False
        KEYS[state.phase](state, ear, key)
    elif line[0] in ("pattern_selected", "survey_selected") and choice(key, 2) and state.order.shapes[1:]:
        ear.as_ours(_ONE_ORDER, False, "silence")
        state.phase = Phase.SURVEY if state.order is SURVEY else Phase.PATTERN
        KEYS[state.phase](state, ear, key)
    else:
        stray(state, ear, clauses.FIRE_TWICE if state.phase is Phase.CONFIRM else state.order.procedure)


KEYS = {
    Phase.ORDERS: _orders,
    Phase.SCANNER: _scanner,
    Phase.PATTERN: _pattern,
    Phase.TARGET: _target,
    Phase.CONFIRM: _confirm,
    Phase.SURVEY: _survey,
    Phase.SWEEP: _sweep,
}
