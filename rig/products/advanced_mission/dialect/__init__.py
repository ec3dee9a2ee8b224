"""Advanced Mission's part of the scenario language."""

from collections.abc import Callable, Mapping, Sequence
from random import Random
from typing import ClassVar

from rig.core.errors import InputError, UnsupportedError
from rig.core.events import Sound
from rig.engine.fleets import make_fleet
from rig.files.node import Node
from rig.harness.product import Product
from rig.harness.session import Session
from rig.harness.stand import Stand
from rig.products.advanced_mission.cases.skill import (
    compare_orders,
    computers_orders,
    first_difference,
    look_alike,
    luck_is_steady,
)
from rig.products.advanced_mission.dialect import draws
from rig.products.advanced_mission.dialect.given import SCHEMA, SEATS, read_given
from rig.products.advanced_mission.dialect.told import read_told
from rig.products.advanced_mission.dialect.verbs import VERBS
from rig.products.advanced_mission.face import KEYS
from rig.products.advanced_mission.judge import MissionOracle
from rig.products.advanced_mission.player.table import Table
from rig.products.advanced_mission.profile import Profile
from rig.products.advanced_mission.setup import Setup
from rig.scenarios.dialect import Dialect, Opening, Plain


class MissionDialect(Dialect[Table]):
    actors: ClassVar = dict.fromkeys(SEATS, 0)
    given_schema = SCHEMA
    verbs = VERBS

    def __init__(self, product: Product, profile: Profile) -> None:
        super().__init__(product)
        self._profile = profile
        self.press = profile.durations.press
        self.pace = max(self.pace, profile.durations.press + profile.durations.release)

    def openings(self, given: Node | None) -> Sequence[Opening[Table]]:
        return list(read_given(self._profile.grid, given))

    def players(self, session: Session) -> Table:
        return Table(session, self._profile, Random(session.seed))

    def keys(self, opening: Opening[Table] | None, actor: str) -> Mapping[str, int]:
        return KEYS[SEATS.index(actor)]

    def rest(self, players: Table) -> None:
        if players.session.events:
            players.take_breath()

    def compare(self, games: Sequence[Table], starts: Sequence[int], stand: Stand) -> None:
        first, twin = (game.heard.pegs[0].ships for game in games)
        if not all(map(_can_have_a_twin, games)) or first == twin:
            raise InputError("twins are two solo games with no restart, and with another custom fleet for player 1")
        own, twins = ([deed for deed in _oracle(game).deeds if not deed.player] for game in games)
        if any(one != other for one, other in zip(own, twins, strict=False)):
            raise InputError("player 1's orders or their answers differ, so the games cannot be compared")
        orders, profile = [computers_orders(game) for game in games], self._profile
        if first_difference(*orders) and profile.script is None:
            state, fleet = _oracle(games[0]).state, make_fleet(profile.grid, first)
            if not luck_is_steady(stand, profile, Setup(state.mission, state.skill), fleet, games[0].session.seed):
                raise UnsupportedError("this unit's luck depends on the keys or the time, so twins show nothing")
        compare_orders(orders[0], orders[1], stand)

    def read_told(self, typed: Sequence[str]) -> Callable[[Sequence[Sound]], str]:
        return read_told(self._profile, typed)

    def draw_given(self, random: Random) -> Plain | None:
        return draws.draw_given(self._profile.grid, random)

    def draw_steps(self, players: Table, random: Random) -> Sequence[Plain]:
        return draws.draw_steps(players, random)

    def draw_twin(self, players: Table, start: int, random: Random) -> Plain | None:
        if not (_can_have_a_twin(players) and (orders := computers_orders(players))):
            return None
        grid = self._profile.grid
        fleet = make_fleet(grid, players.heard.pegs[0].ships)
        twin = look_alike(grid, fleet, orders[: random.randrange(len(orders))], random)
        return None if twin == fleet else {"fleets": {SEATS[0]: draws.write_fleet(grid, twin)}}

    def simpler(self, given: Plain) -> Sequence[Plain]:
        return list(draws.simpler(given))

    def shortcuts(self, given: Plain | None) -> Sequence[tuple[Plain | None, Sequence[Plain]]]:
        return list(draws.shortcuts(given))


def _oracle(table: Table) -> MissionOracle:
    assert isinstance(table.session.oracle, MissionOracle)
    return table.session.oracle


def _can_have_a_twin(table: Table) -> bool:
    """An automatic fleet, or an earlier game, would have drawn on the unit's luck."""
    heard = table.heard
    return heard.solo and heard.in_battle and heard.games == 1 and not heard.drew_lots
