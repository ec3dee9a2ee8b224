"""The matrix: a whole game in each configuration, and the checks that take games of their own."""

from collections.abc import Callable
from functools import partial

from rig.core.bench import Capability
from rig.harness.product import Case
from rig.harness.stand import Stand
from rig.products.advanced_mission.cases import keys, orders, skill
from rig.products.advanced_mission.player.clumsy import Player
from rig.products.advanced_mission.player.table import Table
from rig.products.advanced_mission.profile import Profile
from rig.products.advanced_mission.setup import Setup, all_setups

Drill = Callable[[Table], None]

DRILLS: dict[str, tuple[str, Drill, tuple[Capability, ...]]] = {
    "roll-call": ("switching on, the first prompts, and switching off", keys.roll_call, ()),
    "placing": ("each wrong way to place a ship or a plane", keys.placing, ()),
    "every-key": ("at each prompt, each key that has no meaning", keys.every_key, ("virtual",)),
    "plain-missions": ("weapons and scans outside the Advanced mission", keys.plain_missions, ()),
    "other-keypad": ("shots by the player who is not on turn", keys.other_keypad, ()),
    "entries": ("each wrong order of letters and numbers", keys.entries, ()),
    "idling": ("the reminders and the shut-off", keys.idling, ("virtual",)),
    "switching-off": ("the on/off key in mid-game and in mid-word", keys.switching_off, ()),
    "bouncing": ("keys that bounce as they open, and keys that are held down", keys.bouncing, ("virtual",)),
    "interrupting": ("keys while the unit talks", keys.interrupting, ("virtual",)),
    "weapons": ("each weapon in each pattern, until it is spent", orders.weapons, ()),
    "aftermath": ("plain shots around where each weapon fell", orders.aftermath, ()),
    "edges": ("targets at the edges of the grid", orders.edges, ()),
    "overhang": ("patterns that would run off the grid", orders.overhang, ()),
    "reach": ("torpedoes that cross the whole grid", orders.reach, ()),
    "leftovers": ("a new game after everything was used up", orders.leftovers, ("virtual",)),
    "wrecks": ("orders at cells already hit", orders.wrecks, ()),
    "sinkings": ("orders for sunken ships, and two sinkings by one missile", orders.sinkings, ()),
    "planes": ("planes on deck and in the air as the carrier sinks", orders.planes, ()),
    "guns": ("the gun, until it is switched off", orders.guns, ()),
    "clips": ("effects of other lengths", keys.clips, ("clips",)),
}


def all_cases(profile: Profile) -> list[Case]:
    games = [
        Case(each.id, each.title, partial(_play, Setup.of(each), profile), configuration=each)
        for each in (setup.configuration for setup in all_setups())
    ]
    drills = [
        Case(name, title, partial(_run, drill, profile), needs=needs)
        for name, (title, drill, needs) in DRILLS.items()
        if drill is not keys.interrupting or profile.pins.get("keys_while_talking") == "dropped"
    ]
    return [*games, *drills, *skill.cases(profile)]


def _play(setup: Setup, profile: Profile, stand: Stand) -> None:
    table = Table(stand.session(), profile, stand.random)
    if stand.brief:
        keys.shortest_game(table, setup)
    else:
        Player(table).play(setup)


def _run(drill: Drill, profile: Profile, stand: Stand) -> None:
    drill(Table(stand.session(), profile, stand.random))
