"""The cases of `rig soak`: leftovers, long and short times, the edges of timers, extremes, fairness and bias."""

from collections.abc import Callable
from functools import partial

from rig.core.bench import Capability
from rig.products.advanced_mission.cases import chains, computer, extremes, luck, times
from rig.products.advanced_mission.cases.dogfights import dogfights
from rig.products.advanced_mission.cases.skill import LEVELS
from rig.products.advanced_mission.player.table import Table
from rig.products.advanced_mission.profile import Profile
from rig.soak import Soak, SoakCase


def soak_cases(profile: Profile) -> list[SoakCase]:
    def drill(name: str, title: str, play: Callable[[Table], None], *needs: Capability) -> SoakCase:
        return SoakCase(name, title, partial(_at_one_table, play, profile), needs=("virtual", *needs))

    def study(name: str, title: str, play: Callable[[Soak, Profile], None]) -> SoakCase:
        return SoakCase(name, title, lambda soak: play(soak, profile), needs=("virtual", "seed"))

    return [
        drill("every-pair", "each mission and mode after each other, however the game before ended", chains.every_pair),
        drill("drills-in-a-row", "the Advanced drills, one after another with no fresh batteries", chains.drills),
        drill("many-restarts", "off and on again, hundreds of times", chains.restarts),
        drill("abandoned", "a game after each set-up that was left unfinished", chains.abandoned_set_ups),
        drill("last-keys", "the reminders and the shut-off after a last key at any moment", times.last_keys),
        drill("idle-spells", "pauses of every length, between any two keys", times.idle_spells),
        drill("a-night-off", "switched off for up to a day", times.nights_off),
        drill("a-day-on", "one game, kept awake for a day", times.day_on),
        drill("held-keys", "keys held for a moment or for minutes", times.held_keys),
        drill("long-clips", "effects of every length", times.clips, "clips"),
        drill("timer-edges", "keys just before, at and after each reminder and the shut-off", times.timer_edges),
        drill("sound-edges", "keys just before, at and after the end of each sound", times.sound_edges),
        drill("every-cell", "a shot, a sweep, a plane and the gun on every cell", extremes.every_cell),
        drill("every-target", "each weapon all over the grid", extremes.every_target),
        drill("dogfights", "planes, guns and the carrier in any order, among orders that are left undone", dogfights),
        drill("endings", "the last ships sunk by each kind of order, and the longest streak", extremes.endings),
        drill("longest-turns", "the computer's longest runs of hits", computer.longest_turns),
        study("routs", "the computer loses its ships with their rounds unspent", computer.routs),
        drill("hundreds", "hundreds of keys in one entry, and of turns in one game", extremes.hundreds),
        *(
            study(
                f"late-fairness-{level}",
                f"skill {level} aims alike at fleets that answer alike, late in a game and when losing",
                partial(luck.late_fairness, level),
            )
            for level in LEVELS
        ),
        study("skill-in-a-row", "each level keeps its strength after games at another", luck.skill_in_a_row),
        study("search", "the computer finds ships in every row and column, and follows up its hits", luck.search),
        study("layouts", "automatic fleets use the whole grid", luck.layouts),
        study("hidden-layouts", "the computer's fleets use the whole grid", luck.hidden_layouts),
    ]


def _at_one_table(play: Callable[[Table], None], profile: Profile, soak: Soak) -> None:
    play(Table(soak.stand.session(), profile, soak.random))
