"""What the explorer asks of OceanBattle: where to start, how to get further, and what is plainer."""

from collections.abc import Iterator, Sequence
from random import Random

from rig.core.cells import Cell
from rig.engine.fleets import berths, placing_fault, random_fleet
from rig.engine.rules import SWITCHES
from rig.products.oceanbattle.dialect.given import SEATS, STOPS
from rig.products.oceanbattle.dialect.twins import write_fleet
from rig.products.oceanbattle.face import GRID, beside
from rig.products.oceanbattle.judge import OceanBattleOracle
from rig.products.oceanbattle.judge.manual.battle import Battle
from rig.products.oceanbattle.judge.manual.placing import Placing
from rig.products.oceanbattle.manual import Manual
from rig.products.oceanbattle.player.table import Table
from rig.products.oceanbattle.reader.display import Display
from rig.products.oceanbattle.reader.lights import WATER
from rig.products.oceanbattle.reader.page import SHOTS
from rig.products.oceanbattle.setup import DEFAULT_SWITCHES, EXCLUSIVE, Setup, changed_switches
from rig.scenarios.dialect import Plain

_PAUSE = {"wait": "1 s"}


def draw_given(manual: Manual, random: Random, *, pinned: bool) -> Plain | None:
    stop = random.choices(("title", "rules", "placing", "first turn"), (3 * pinned, 2 * pinned, 4, 10))[0]
    if stop == "title":
        return None
    switches = DEFAULT_SWITCHES ^ {switch for switch in SWITCHES if random.random() < 0.33}
    if switches >= EXCLUSIVE:
        switches -= {random.choice(sorted(EXCLUSIVE))}
    [board] = random.choices([*manual.fleets], [(12, 4, 1)[min(place, 2)] for place in range(len(manual.fleets))])
    setup = Setup(board, random.choice(("duel", "duel", "solo")), switches, manual)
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
    if [console.display.stage for console in table.consoles] == ["title", "title"] and random.random() < 0.3:
        return _crossing_pushes(table, random)
    for console in random.sample(table.consoles, len(table.consoles)):
        if actions := _actions(table, console.display, random):
            if console.display.stage == "end" and random.random() < 0.3:
                return [{"wait": "4 s"}]
            return [{SEATS[console.unit]: action} for action in actions]
    return [_PAUSE]


def _crossing_pushes(table: Table, random: Random) -> Sequence[Plain]:
    first, second = ({seat: "push dial"} for seat in random.sample(SEATS, 2))
    if "link-faults" in table.session.bench.info.capabilities and random.random() < 0.5:
        return [{"link": "delay 200 ms"}, first, second, _PAUSE]
    return [first, {"wait": f"{random.randrange(3)} ms"}, second, _PAUSE]


def _actions(table: Table, display: Display, random: Random) -> Sequence[str]:
    oracle, page = table.session.oracle, display.page
    assert isinstance(oracle, OceanBattleOracle)
    if display.stage == "off":
        return ["power on"]
    if display.stage == "title":
        return [random.choice(("push dial", "push dial", "push dial", "turn dial -6", "turn dial 6"))]
    if display.stage == "setup" and page.in_menus and table.profile.menus:
        menu = next((name for name in ("mode", "board") if name in page.values), None)
        # The two switches that bear on each other get more than their share.
        items = random.choices((*SWITCHES, *sorted(EXCLUSIVE) * 2), k=random.randrange(4)) or ["start"]
        if menu:
            items = [random.choice([item for item, label in table.profile.menus[menu].items() if label in page.text])]
        return [f"choose {item.replace('_', ' ')}" for item in items]
    if (placing := oracle.placings[display.unit]) and not page.says("stand_by"):
        return _placing(placing, random)
    if display.stage == "battle" and (battle := oracle.battles[display.unit]) and battle.phase != "over":
        return _fighting(battle, battle.displays.index(display), random) if battle.solo or page.view == SHOTS else ()
    if display.stage == "end" and display.host is display:
        return [random.choice(("choose new game", "choose title"))]
    return ()


def _placing(placing: Placing, random: Random) -> Sequence[str]:
    board, page, rules = placing.display.board, placing.display.page, placing.rules
    if placing.taken and random.random() < 0.15:
        return [f"press {board.name(random.choice(sorted(placing.taken)))}"]
    if page.asks_method and not placing.white:
        return [random.choice(("choose auto", "choose manual", "get ready"))]
    if page.offers("shuffle"):
        return [random.choice(("get ready", "choose ok", "choose shuffle", "choose shuffle", "choose shuffle"))]
    if placing.ship is None:
        return ["get ready"]
    length, taken = rules.ships[rules.names.index(placing.ship)], board.cells(placing.taken)
    if selection := placing.selection:
        return [f"press {board.name(random.choice(sorted(selection)))}" if placing.fault(selection) else "push dial"]
    if random.random() < 0.5:
        free = berths(rules.rows, rules.columns, length)
        if free := tuple(cells for cells in free if not placing_fault(rules, length, cells, taken)):
            cells = random.choice(free)
            return [f"place {placing.ship} {min(cells)}-{max(cells)}"]
    # Nearly a ship: too long, too short, with a cell out of place, or right but for its neighbours.
    line = sorted(random.choice(berths(rules.rows, rules.columns, min(rules.rows, length + random.randint(0, 1)))))
    if random.random() < 0.5:
        line.remove(random.choice(line))
    if random.random() < 0.25:
        line.append(random.choice([cell for cell in beside(random.choice(line)) if rules.on_board(cell)]))
    return [*(f"press {cell}" for cell in line), "push dial"]


def _fighting(battle: Battle, player: int, random: Random) -> Sequence[str]:
    rules, board, target = battle.rules, battle.board, battle.sides[1 - player]
    calls = battle.volley if battle.shooter == player else ()
    closed = [cell for key, cell in board.cell.items() if target.chart[key] != WATER or key in calls]
    if not (unfired := [cell for cell in rules.cells if cell not in closed]):
        return ()
    hits = board.cells(target.hits)
    likely = board.cells(target.ships) or {cell for hit in hits for cell in beside(hit)}
    aims = [cell for cell in unfired if cell in likely] if random.random() < 0.7 else unfired
    near = [cell for cell in aims if not hits.isdisjoint(beside(cell))]
    cell = random.choice((near if random.random() < 0.6 else None) or aims or unfired)
    aim = battle.aiming.aim.key if battle.aiming else None
    moves = {
        (f"fire {cell}",): 10,
        (f"press {cell if aim is None else board.name(aim)}",): 4,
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
