"""A scenario's `given`: the configurations that it names, and the keys that get the consoles there."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial
from itertools import product

from rig.core.errors import InputError, UnsupportedError
from rig.engine.fleets import Fleet, Ship, cells_of, make_fleet
from rig.engine.rules import SWITCHES, Rules
from rig.files.node import Node
from rig.products.oceanbattle.face import LOUDEST
from rig.products.oceanbattle.manual import REV_D, Manual
from rig.products.oceanbattle.player.table import Table
from rig.products.oceanbattle.setup import (
    DEFAULT_SWITCHES,
    EXCLUSIVE,
    MODES,
    Setup,
    read_board,
    read_mode,
    read_switches,
    switch_sets,
    switches_from,
)
from rig.scenarios.dialect import Opening, Plain
from rig.scenarios.given import is_word, read_stop, read_values
from rig.scenarios.script.schema import closed, one_or_more

SEATS = ("host", "guest")
STOPS = ("title", "mode", "board", "rules", "placing", "first turn")
_FIRST_USED_FOR = {"board": "rules", "rules": "placing", "fleets": "first turn"}

_SWITCH_STATES = closed({switch: one_or_more({"enum": ["on", "off", True, False]}) for switch in SWITCHES})
_VOLUME = {"type": "integer", "minimum": 0, "maximum": LOUDEST}
_BERTH = {"type": "string", "pattern": "^[A-La-l][0-9]{1,2} ?[-–] ?[A-La-l][0-9]{1,2}$", "examples": ["A1-A3"]}


def schema(manual: Manual) -> Plain:
    fleet = {"anyOf": [{"const": "auto"}, closed(dict.fromkeys(manual.ships, _BERTH))]}
    return closed(
        {
            "board": one_or_more({"enum": [*manual.fleets, "all"]}),
            "mode": one_or_more({"enum": [*MODES, "all"]}),
            "rules": one_or_more(
                {"anyOf": [_SWITCH_STATES, {"type": "string", "examples": ["default", "all", "salvo"]}]}
            ),
            "fleets": closed(dict.fromkeys(SEATS, fleet)),
            "volume": {"anyOf": [_VOLUME, closed(dict.fromkeys(SEATS, _VOLUME))]},
            "until": {"enum": list(STOPS), "description": "The screen on which the steps begin."},
        }
    )


@dataclass(frozen=True)
class Start:
    """A fleet of None is placed by auto, and a volume of None is left alone."""

    setup: Setup
    stop: str
    fleets: tuple[Fleet | None, ...]
    volumes: tuple[int | None, ...]

    def reaches(self, stop: str) -> bool:
        return STOPS.index(self.stop) >= STOPS.index(stop)

    def play(self, table: Table) -> None:
        host, setup = table.consoles[0], self.setup
        if self.stop in STOPS[1:4] and not table.profile.menus:
            raise UnsupportedError(f"it starts on our own {self.stop} menu, which this profile does not pin")
        table.power_on()
        if self.reaches("placing"):
            table.set_up(setup, host, self.volumes)
        else:
            table.set_volumes(host, self.volumes)
            if self.reaches("mode"):
                host.push()
            for stop, item in (("board", setup.mode), ("rules", setup.board)):
                if self.reaches(stop):
                    host.choose(item)
        if self.reaches("first turn"):
            table.place(self.fleets)


def read_given(given: Node | None, manual: Manual) -> Iterator[Opening[Table]]:
    fields = given.fields(optional=schema(manual)["properties"]) if given else {}
    stop = read_stop(fields, STOPS, _FIRST_USED_FOR, STOPS[-1 if given else 0])
    boards = read_values(fields.get("board"), partial(read_board, manual), list(map(str, manual.fleets)), "6")
    modes = read_values(fields.get("mode"), read_mode, MODES, "duel")
    rule_sets = dict.fromkeys(_rule_sets(fields["rules"]) if "rules" in fields else [DEFAULT_SWITCHES])
    fleets = fields["fleets"].fields(optional=SEATS) if "fleets" in fields else {}
    if "guest" in fleets and "duel" not in modes:
        raise fleets["guest"].error("in solo play the computer places its own fleet")
    for board, mode, switches in product(boards, modes, rule_sets):
        setup = Setup(int(board), mode, switches, manual)
        placed = tuple(_fleet_for(setup, fleets.get(seat)) for seat in SEATS)
        start = Start(setup, stop, placed, _volumes(fields.get("volume")))
        yield Opening(setup.configuration.id, setup.configuration.title, setup.units, start.play, start)


def _rule_sets(node: Node) -> Iterator[frozenset[str]]:
    if node.is_list and len(node.items()) > 1 and all(each.is_scalar for each in node.items()):
        raise node.error('this could be one rule set or several; write "{salvo: on, …}" or "[{salvo: on}, {…}]"')
    for each in node.one_or_more():
        if is_word(each, "all"):
            yield from (switches for switches in switch_sets() if not switches >= EXCLUSIVE)
        elif each.is_scalar:
            yield each.parse(read_switches)
        else:
            yield from _combinations(each)


def _combinations(node: Node) -> list[frozenset[str]]:
    """A switch may be `[on, off]`. Those of its combinations that the console forbids are left out."""
    states = {
        switch: dict.fromkeys(state.boolean() for state in value.one_or_more())
        for switch, value in node.fields(optional=SWITCHES).items()
    }
    allowed, cause = [], ""
    for combination in product(*states.values()):
        try:
            allowed.append(switches_from(zip(states, combination, strict=True)))
        except InputError as error:
            cause = error.cause
    if not allowed:
        raise node.error(cause)
    return allowed


def _volumes(node: Node | None) -> tuple[int | None, ...]:
    if node is None:
        return ()
    levels = node.fields(optional=SEATS) if node.is_mapping else dict.fromkeys(SEATS, node)
    return tuple(levels[seat].integer(0, LOUDEST) if seat in levels else None for seat in SEATS)


def _fleet_for(setup: Setup, node: Node | None) -> Fleet | None:
    """A fleet that was right before the revision is no mistake of the author's."""
    try:
        return _fleet(setup.rules, node)
    except InputError:
        if setup.manual.revision and setup.board in REV_D.fleets:
            with suppress(InputError):
                _fleet(replace(setup, manual=REV_D).rules, node)
                raise UnsupportedError(f"it places a fleet that {setup.manual.revision} has changed") from None
        raise


def _fleet(rules: Rules, node: Node | None) -> Fleet | None:
    if node is None or is_word(node, "auto"):
        return None
    berths = node.fields(rules.names)
    fleet: Fleet = ()
    for name, berth in berths.items():  # One ship at a time, so that a mistake is reported on that ship's line.
        fleet = berth.parse(partial(_with_ship, rules, fleet, name))
    return make_fleet(rules, {ship.name: ship for ship in fleet})


def _with_ship(rules: Rules, fleet: Fleet, name: str, berth: str) -> Fleet:
    ships = (*fleet, Ship(name, frozenset(cells_of(rules, berth))))
    names = [ship.name for ship in ships]
    lengths = [rules.ships[rules.names.index(each)] for each in names]
    return make_fleet(
        Rules(rules.rows, rules.columns, lengths, names=names, ships_can_touch=rules.ships_can_touch), ships
    )
