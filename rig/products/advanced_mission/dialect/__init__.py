"""Advanced Mission's part of the scenario language."""

from collections.abc import Mapping, Sequence
from random import Random
from typing import ClassVar

from rig.core.errors import InputError
from rig.core.events import Power, Stimulus
from rig.engine.fleets import make_fleet
from rig.files.node import Node
from rig.harness.product import Product
from rig.harness.session import Session
from rig.harness.stand import Stand
from rig.products.advanced_mission.cases.skill import compare_orders, look_alike
from rig.products.advanced_mission.dialect import draws
from rig.products.advanced_mission.dialect.given import SCHEMA, SEATS, read_given
from rig.products.advanced_mission.dialect.verbs import VERBS
from rig.products.advanced_mission.face import KEYS
from rig.products.advanced_mission.model.state import Deed
from rig.products.advanced_mission.profile import Profile
from rig.products.advanced_mission.setup import GRID
from rig.products.advanced_mission.table import Table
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
        return list(read_given(given))

    def players(self, session: Session) -> Table:
        return Table(session, self._profile, Random(session.seed))

    def keys(self, opening: Opening[Table] | None, actor: str) -> Mapping[str, int]:
        return KEYS[SEATS.index(actor)]

    def rest(self, players: Table) -> None:
        players.listen()

    def compare(self, games: Sequence[Table], starts: Sequence[int], stand: Stand) -> None:
        first, twin = (game.state.sides[0].ships for game in games)
        if not all(map(_can_have_a_twin, games)) or first == twin:
            raise InputError("twins are two solo games with no restart, and with another custom fleet for player 1")
        own, twins = ([deed for deed in game.oracle.deeds if not deed.player] for game in games)
        if any(one != other for one, other in zip(own, twins, strict=False)):
            raise InputError("player 1's orders or their answers differ, so the games cannot be compared")
        compare_orders(_computers(games[0]), _computers(games[1]), stand)

    def draw_given(self, random: Random) -> Plain | None:
        return draws.draw_given(random)

    def draw_steps(self, players: Table, random: Random) -> Sequence[Plain]:
        return draws.draw_steps(players.state, random)

    def draw_twin(self, players: Table, start: int, random: Random) -> Plain | None:
        if not (_can_have_a_twin(players) and (orders := _computers(players))):
            return None
        fleet = make_fleet(GRID, look_alike(orders[: random.randrange(len(orders))], random))
        return {"fleets": {SEATS[0]: draws.write_fleet(ship.cells for ship in fleet)}}

    def simpler(self, given: Plain) -> Sequence[Plain]:
        return list(draws.simpler(given))

    def shortcuts(self, given: Plain | None) -> Sequence[tuple[Plain | None, Sequence[Plain]]]:
        return list(draws.shortcuts(given))


def _computers(table: Table) -> list[Deed]:
    return [deed for deed in table.oracle.deeds if deed.player]


def _can_have_a_twin(table: Table) -> bool:
    """An automatic fleet, or an earlier game, would have drawn on the unit's luck."""
    actions = [event.action for event in table.session.events if isinstance(event, Stimulus)]
    restarted = table.state.game_lost or sum(isinstance(action, Power) for action in actions) > 1
    return bool(table.state.skill) and not restarted and not table.oracle.checks["SETUP-4"]
