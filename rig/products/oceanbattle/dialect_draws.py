"""What the explorer asks of OceanBattle: where to start, how to get further, and what is plainer."""

from collections.abc import Iterator, Sequence
from random import Random

from rig.core.cells import Cell
from rig.engine.fleets import berths, placing_fault, random_fleet
from rig.engine.rules import SWITCHES
from rig.products.oceanbattle.dialect_given import SEATS, STOPS
from rig.products.oceanbattle.dialect_twins import write_fleet
from rig.products.oceanbattle.face import GRID, beside
from rig.products.oceanbattle.model.battle import Battle
from rig.products.oceanbattle.model.fighting import Fighting
from rig.products.oceanbattle.model.menus import Menu, RulesMenu
from rig.products.oceanbattle.model.placing import Complete, Editor, Layout, Method, Placing
from rig.products.oceanbattle.model.reveal import Reveal
from rig.products.oceanbattle.model.stage import Stage
from rig.products.oceanbattle.model.title import Off, Title
from rig.products.oceanbattle.setup import DEFAULT_SWITCHES, EXCLUSIVE, SHIPS, Setup, changed_switches
from rig.products.oceanbattle.table import Table
from rig.scenarios.dialect import Plain

_PAUSE = {"wait": "1 s"}


def draw_given(random: Random) -> Plain | None:
    stop = random.choices(("title", "rules", "placing", "first turn"), (3, 2, 4, 10))[0]
    if stop == "title":
        return None
    switches = DEFAULT_SWITCHES ^ {switch for switch in SWITCHES if random.random() < 0.33}
    if switches >= EXCLUSIVE:
        switches -= {random.choice(sorted(EXCLUSIVE))}
    setup = Setup(random.choices((6, 8, 10, 12), (12, 4, 1, 1))[0], random.choice(("duel", "duel", "solo")), switches)
    given: dict[str, object] = {"board": setup.board, "mode": setup.mode}
    if stop != "rules" and (changed := changed_switches(switches)):
        given["rules"] = {switch: "on" if switch in switches else "off" for switch in changed}
    if random.random() < 0.5:
        given["volume"] = random.choice((0, 0, {"host": 0}, {"guest": 0}, 10) if setup.units > 1 else (0, 0, 10))
    if stop != "first turn":
        given["until"] = stop
    elif random.random() < (0.5 if setup.mode == "solo" else 0.1):  # A twin in solo play needs a fleet placed by hand.
        given["fleets"] = {seat: write_fleet(random_fleet(setup.rules, random)) for seat in SEATS[: setup.units]}
    return given


def draw_steps(table: Table, random: Random) -> Sequence[Plain]:
    if [type(console.stage) for console in table.consoles] == [Title, Title] and random.random() < 0.3:
        return _crossing_pushes(table, random)
    for console in random.sample(table.consoles, len(table.consoles)):
        if actions := _actions(table, console.stage, random):
            if isinstance(console.stage, Reveal) and random.random() < 0.3:
                return [{"wait": "4 s"}]
            return [{SEATS[console.unit]: action} for action in actions]
    return [_PAUSE]


def _crossing_pushes(table: Table, random: Random) -> Sequence[Plain]:
    first, second = ({seat: "push dial"} for seat in random.sample(SEATS, 2))
    if "link-faults" in table.session.bench.info.capabilities and random.random() < 0.5:
        return [{"link": "delay 200 ms"}, first, second, _PAUSE]
    return [first, {"wait": f"{random.randrange(3)} ms"}, second, _PAUSE]


def _actions(table: Table, stage: Stage, random: Random) -> Sequence[str]:
    if isinstance(stage, Off):
        return ["power on"]
    if isinstance(stage, Title):
        return [random.choice(("push dial", "push dial", "push dial", "turn dial -6", "turn dial 6"))]
    if isinstance(stage, Menu):
        items = [random.choice(stage.items(table.profile))]
        if isinstance(stage, RulesMenu):  # The two switches that bear on each other get more than their share.
            items = random.choices((*SWITCHES, *sorted(EXCLUSIVE) * 2), k=random.randrange(4)) or ["start"]
        return [f"choose {item.replace('_', ' ')}" for item in items]
    if isinstance(stage, Placing):
        return _placing(stage, random)
    if isinstance(stage, Fighting) and (stage.takes_calls or stage.seat.role == "alone"):
        return _fighting(stage.battle._replace(shooter=stage.seat.player), random)
    if isinstance(stage, Reveal) and stage.seat.role != "guest":
        return [random.choice(("choose new game", "choose title"))]
    return ()


def _placing(stage: Placing, random: Random) -> Sequence[str]:
    taken = sorted(stage.yard.taken)
    if taken and random.random() < 0.15:
        return [f"press {random.choice(taken)}"]
    if isinstance(stage, Method):
        return [random.choice(("choose auto", "choose manual", "get ready"))]
    if isinstance(stage, Layout):
        return [random.choice(("choose ok", "choose shuffle", "choose shuffle"))]
    if isinstance(stage, Complete):
        return ["push dial"]
    assert isinstance(stage, Editor)
    rules, length = stage.yard.setup.rules, SHIPS[stage.ship]
    if stage.selection:
        return ["push dial"] if stage.status == "legal" else [f"press {random.choice(sorted(stage.selection))}"]
    if random.random() < 0.5:
        free = berths(rules.rows, rules.columns, length)
        if free := tuple(cells for cells in free if not placing_fault(rules, length, cells, stage.yard.taken)):
            cells = random.choice(free)
            return [f"place {stage.ship} {min(cells)}-{max(cells)}"]
    # Nearly a ship: too long, too short, with a cell out of place, or right but for its neighbours.
    line = sorted(random.choice(berths(rules.rows, rules.columns, min(rules.rows, length + random.randint(0, 1)))))
    if random.random() < 0.5:
        line.remove(random.choice(line))
    if random.random() < 0.25:
        line.append(random.choice([cell for cell in beside(random.choice(line)) if rules.on_board(cell)]))
    return [*(f"press {cell}" for cell in line), "push dial"]


def _fighting(battle: Battle, random: Random) -> Sequence[str]:
    rules, target = battle.rules, battle.target
    closed = sorted(target.fired.union(battle.calls))
    if not (unfired := [cell for cell in rules.cells if cell not in closed]):
        return ()
    likely = target.cells if target.fleets else {cell for hit in target.hits for cell in beside(hit)}
    aims = [cell for cell in unfired if cell in likely] if random.random() < 0.7 else unfired
    near = [cell for cell in aims if not target.hits.isdisjoint(beside(cell))]
    cell = random.choice((near if random.random() < 0.6 else None) or aims or unfired)
    moves = {
        (f"fire {cell}",): 10,
        (f"press {battle.aim or cell}",): 4,
        (f"press {cell}", f"press {cell}"): 2,
        (f"press {random.choice(closed or unfired)}",): 2,
        (f"press outside {Cell(random.randrange(GRID), GRID - 1)}",): 1 if rules.rows < GRID else 0,
        ("play to the end",): 1.5 if rules.rows <= 8 else 0.3,
    }
    return random.choices(list(moves), list(moves.values()))[0]


def simpler(given: Plain) -> Iterator[Plain]:
    for name in ("rules", "fleets"):
        for key in given.get(name, ()) if len(given.get(name, ())) > 1 else ():
            yield {**given, name: {each: value for each, value in given[name].items() if each != key}}
    for stop in STOPS[: STOPS.index(given.get("until", STOPS[-1]))]:
        yield {**given, "until": stop}


def shortcuts(given: Plain | None) -> Iterator[tuple[Plain | None, Sequence[Plain]]]:
    further = {"board": 6, **{key: value for key, value in (given or {}).items() if key != "until"}}
    if given is None or "until" in given:
        yield {**further, "until": "placing"}, ()
        yield further, ()
    for seat in SEATS:
        yield further, [{seat: "play to the end"}]
