"""The matrix: a whole game in each configuration, and the checks that take games of their own."""

from collections.abc import Callable
from functools import partial

from rig.core.bench import Capability
from rig.harness.product import Case
from rig.harness.stand import Stand
from rig.products.advanced_mission.cases import keys, orders, skill
from rig.products.advanced_mission.cases.player import Player
from rig.products.advanced_mission.profile import Profile
from rig.products.advanced_mission.setup import Setup, all_setups
from rig.products.advanced_mission.table import Table


def all_cases(profile: Profile) -> list[Case]:
    games = [
        Case(each.id, each.title, partial(_play, Setup.of(each), profile), configuration=each)
        for each in (setup.configuration for setup in all_setups())
    ]
    return [*games, *_drills(profile), *skill.cases(profile)]


def _play(setup: Setup, profile: Profile, stand: Stand) -> None:
    table = Table(stand.session(), profile, stand.random)
    if stand.brief:
        keys.shortest_game(table, setup)
    else:
        Player(table).play(setup)


def _drills(profile: Profile) -> list[Case]:
    def case(name: str, title: str, drill: Callable[[Table], None], *needs: Capability) -> Case:
        return Case(name, title, partial(_run, drill, profile), needs=needs)

    return [
        case("roll-call", "switching on, the first prompts, and switching off", keys.roll_call),
        case("placing", "each wrong way to place a ship or a plane", keys.placing),
        case("every-key", "in each state, each key that must do nothing", keys.every_key, "virtual"),
        case("entries", "each wrong order of letters and numbers", keys.entries),
        case("idling", "the reminders and the shut-off", keys.idling, "virtual"),
        case("switching-off", "the on/off key in mid-game and in mid-word", keys.switching_off),
        case("bouncing", "keys that bounce as they open, and keys that are held down", keys.bouncing, "virtual"),
        case("weapons", "each weapon in each pattern, until it is spent", orders.weapons),
        case("edges", "targets at the edges of the grid", orders.edges),
        case("wrecks", "orders at cells already hit, and orders for sunken ships", orders.wrecks),
        case("planes", "planes on deck and in the air as the carrier sinks", orders.planes),
        case("guns", "the gun, until it is switched off", orders.guns),
        case("clips", "effects of other lengths", keys.clips, "clips"),
    ]


def _run(drill: Callable[[Table], None], profile: Profile, stand: Stand) -> None:
    drill(Table(stand.session(), profile, stand.random))
