"""A plain shot, as it is told."""

from functools import lru_cache

from rig.core.cells import Cell
from rig.judging.clauses import Clause
from rig.products.advanced_mission import clauses
from rig.products.advanced_mission.judge import damage
from rig.products.advanced_mission.judge.ear import Ear, LostError, values
from rig.products.advanced_mission.judge.state import Deed, State
from rig.products.advanced_mission.speech import EFFECTS

NO_REPEATS = Clause("SKILL-1", "the computer never aims a plain shot at a cell that it has fired on")
RESULTS = {"hit": True, "miss": False}
COMPUTERS_RESULTS = RESULTS | {"computer_hit": True, "computer_miss": False}
COMPUTERS_SINKINGS = ("sunk", "ship_lost", "computer_sunk")


def shot(state: State, ear: Ear, cell: Cell | None) -> Deed:
    """With no cell, the result tells where it went."""
    enemy, since, computers = state.enemy, ear.at, state.computers_turn
    results, told = COMPUTERS_RESULTS if computers else RESULTS, ear.next()
    if cell is None:
        if told[0] not in results or told[1] not in ear.profile.cells:
            if ear.cut and not told[0]:
                raise LostError
            ear.unexpected(clauses.RESULT, "a hit or a miss, with a cell of the grid")
        cell = told[1]
    if computers:
        ear.as_ours(NO_REPEATS, cell not in enemy.struck, "a shot at a fresh cell")
    live = enemy.is_live(cell)
    clause = clauses.OLD_HIT if cell in enemy.struck and enemy.is_old_hit(cell) else clauses.RESULT
    hit = results.get(told[0])
    if hit is None and ear.cut and not told[0]:
        if live is None:
            raise LostError
        hit = live
    elif hit is None or told[1] != cell or live is (not hit):
        wanted = [ear.quote((name, cell)) for name, way in RESULTS.items() if live in (way, None)]
        wrong_way = hit is not None and told[1] == cell
        ear.unexpected(damage.suspect(enemy, cell, clause) if wrong_way else clause, " or ".join(wanted))
    else:
        _check_effects(state, ear, hit)
        ear.held.append(clause.id)
    sunk: list[str] = []
    if hit:
        ear.script += (("launch",), ("explosion",), ("hit", cell))
        ear.requirements += ("SHOT-1", clause.id, clause.id)
        sunk = hit_at(state, ear, cell)
    else:
        ear.script += (("launch",), ("miss", cell))
        ear.requirements += ("SHOT-1", clause.id)
        damage.miss(state, (cell,))
    if enemy.chart:
        damage.explain(state, ear, enemy.chart, clauses.SINKING if sunk else damage.suspect(enemy, cell, clause), since)
    ear.deeds.append(deed := _shot(state.player, cell, hit, *sunk))
    return deed


@lru_cache(maxsize=4096)
def _shot(player: int, cell: Cell, hit: bool, *sunk: str) -> Deed:
    return Deed(player, "shot", cell, 1, (cell,) if hit else (), sunk)


def hit_at(state: State, ear: Ear, cell: Cell) -> list[str]:
    """The hit has been told. Returns the ship that it sank, if any."""
    since = ear.at
    told = ear.take_until("orders", "victory", *COMPUTERS_RESULTS)
    names = values(told, *COMPUTERS_SINKINGS) if state.computers_turn else values(told, "sunk")
    if names:  # what follows the sinking may be the next shot's launch
        ear.at = since + 1 + max(place for place, fact in enumerate(told) if fact[0] in COMPUTERS_SINKINGS)
    else:
        ear.at = since
    if ("bird_down",) in told and state.advanced:  # a plane on deck
        ear.at = max(ear.at, since + 1 + told.index(("bird_down",)))
    if ear.cut and not names and not ear.next()[0]:
        names = _sunk_unheard(state, cell)
    damage.note_on_chart(state, contacts=[[cell]])
    sunk = damage.strike(state, ear, frozenset([cell]), names, clauses.SINKING, since)
    for ship in sunk:
        ear.ours("SHOT-3", "sunk", ship)
    return sunk


def _sunk_unheard(state: State, cell: Cell) -> list[str]:
    enemy = state.enemy
    if not enemy.cells or enemy.vague:
        raise LostError
    return [name for name, ship in enemy.ships.items() if ship - enemy.struck == {cell}]


def _check_effects(state: State, ear: Ear, hit: bool) -> None:
    """Those before the result, which is then taken."""
    since = ear.at
    before = ear.take_next()
    if not hit and len(before) == 1 and before[0][0] == "effect":
        ear.held.append(clauses.EXPLOSION.id)
        return
    after, ear.at = ear.at, since
    effects = [fact for fact in before if fact[0] in EFFECTS]
    if effects and since and ear.facts[since - 1][0] in COMPUTERS_SINKINGS and effects[1:]:
        del effects[0]  # it may be the sound of the ship before going down
    kinds = [fact[0] for fact in effects]
    if "noise" in kinds and "explosion" not in kinds:
        _compare_noises(state, ear, frozenset(fact[1] for fact in effects), hit)
    elif hit:
        ear.check(clauses.EXPLOSION, "explosion" in kinds, "an explosion before the hit is told")
    else:
        launched = kinds or state.computers_turn or state.called
        ear.check(clauses.EXPLOSION, launched and "explosion" not in kinds, "the launch, and no explosion")
    ear.at = after


def _compare_noises(state: State, ear: Ear, clips: frozenset[str], hit: bool) -> None:
    """The profile does not know these sounds. Whichever is the explosion, each hit has one that no miss has."""
    if hit:
        state.hit_sounds |= {clips}
    else:
        state.miss_sounds |= clips
    if state.hit_sounds and state.miss_sounds:
        alike = any(map(state.miss_sounds.issuperset, state.hit_sounds))
        ear.check(clauses.EXPLOSION, not alike, "a sound with each hit that no miss has")
