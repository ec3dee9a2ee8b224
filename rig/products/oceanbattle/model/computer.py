"""What binds the console's own choices: its layouts, the computer's aim, and the answers of its hidden fleet."""

from dataclasses import replace

from rig.core.cells import Cell
from rig.engine.fleets import Fleet, readings
from rig.engine.rules import Rules
from rig.engine.waters import Waters, volley_size
from rig.products.oceanbattle.face import beside
from rig.products.oceanbattle.model.battle import Battle
from rig.products.oceanbattle.model.stage import Objection
from rig.products.oceanbattle.setup import SHIPS

COMPUTER = 1


def leads(battle: Battle) -> set[Cell]:
    """The cells to which SOLO-2 binds the computer's next call. None at all means that it is free."""
    rules, side = battle.rules, battle.target
    if rules.one_hit_sink or battle.calls or not side.hits:
        return set()
    if rules.announce_sunk:
        bound = len(side.hits) > sum(SHIPS[name] for name in side.announced)
    else:
        last = next(played.shot for played in reversed(battle.history) if played.player == COMPUTER)
        bound = last.result == "hit" and side.hits.isdisjoint(beside(last.cell))
    return (
        set(filter(rules.on_board, {cell for hit in side.hits for cell in beside(hit)} - side.fired))
        if bound
        else set()
    )


def object_to_aim(battle: Battle, cell: Cell, bound_to: set[Cell]) -> Objection | None:
    if not battle.rules.on_board(cell):
        return Objection("SOLO-4", "an aim on the board", f"the computer aims at {cell}")
    if cell in battle.target.fired or cell in battle.calls:
        return Objection("SOLO-4", "an aim at an open cell", f"the computer aims at {cell} again")
    if bound_to and cell not in bound_to:
        wanted = " ".join(map(str, sorted(bound_to)))
        return Objection("SOLO-2", f"an aim beside a hit: one of {wanted}", f"the computer aims at {cell}")
    return None


def illegal_layout(rules: Rules, cells: frozenset[Cell], requirement: str) -> Objection:
    saw = f"ships on {' '.join(map(str, sorted(cells))) or 'no cell'}"
    if any(readings(replace(rules, ships_can_touch=True), cells)):
        return Objection("PLACE-8", "a fleet in which no ships touch", saw)
    return Objection(requirement, f"a legal fleet of {sum(rules.ships)} cells", saw)


def explain(battle: Battle, cells: frozenset[Cell]) -> tuple[Fleet, ...] | Objection:
    """The readings of the revealed cells that fit the whole game, or the objection to the one that fits longest."""
    fitting, objections = [], []
    for fleet in readings(battle.rules, cells):
        if contradiction := _contradiction(battle, fleet):
            objections.append(contradiction)
        else:
            fitting.append(fleet)
    return tuple(fitting) or (max(objections)[1] if objections else illegal_layout(battle.rules, cells, "END-3"))


def _contradiction(battle: Battle, fleet: Fleet) -> tuple[int, Objection] | None:
    rules = battle.rules
    ours, theirs = Waters(rules, battle.sides[0].fleets[0]), Waters(rules, fleet)
    previous = None
    for number, (player, shot, volley) in enumerate(battle.history, 1):
        if theirs.all_sunk:
            return number, Objection("END-2", f"the end after shot {number - 1}", "the game went on")
        if player == COMPUTER:
            allowed = volley_size(rules, theirs.firepower, len(ours.fired))
            if previous != COMPUTER and volley != allowed:
                return number, Objection("RULE-2", f"a volley of {allowed} at shot {number}", f"a volley of {volley}")
            ours = ours._replace(fired=ours.fired | {shot.cell})
        else:
            true, theirs = theirs.receive(shot.cell)
            if true != shot:
                requirement = "FIRE-3" if "miss" in (true.result, shot.result) else "END-1"
                expected = f"{true.ship or ''} {true.result} at {shot.cell}, by the fleet now revealed"
                return number, Objection(requirement, expected.strip(), f"{shot.ship or ''} {shot.result}".strip())
        previous = player
    if theirs.fired != battle.sides[COMPUTER].fired:
        return len(battle.history), Objection("RULE-6", "each sunk ship to turn red whole", "other cells turned red")
    if theirs.all_sunk != (battle.shooter != COMPUTER):
        return len(battle.history), Objection("END-2", "the end when the last ship sinks", "an end at another time")
    return None
