"""The computer at its best and at its worst."""

from random import Random

from rig.products.advanced_mission.cases import skill
from rig.products.advanced_mission.cases.layout import packed
from rig.products.advanced_mission.judge import MissionOracle
from rig.products.advanced_mission.player.table import Table
from rig.products.advanced_mission.profile import Profile
from rig.products.advanced_mission.setup import Setup
from rig.soak import Soak

_STREAKS, _ROUTS = 30, 6


def longest_turns(table: Table) -> None:
    """Ships that lie side by side give the longest run of hits, and so the longest speech."""
    for number in range(_STREAKS):
        table.start_over()
        table.start(Setup("bonus", 2 + number % 2), [packed(table.grid)])
        skill.stand_idle(table)


def routs(soak: Soak, profile: Profile) -> None:
    """A first game finds its fleet. With the same seed, its ships are then sunk before it can spend their rounds."""
    for level in skill.LEVELS * _ROUTS:
        seed = soak.random.getrandbits(32)
        scout = _start(soak, profile, level, seed)
        scout.play_to_the_end(scout.one)
        oracle = scout.session.oracle
        assert isinstance(oracle, MissionOracle)
        chart = oracle.state.sides[1].chart
        ships = list(chart.example.values()) if chart and chart.example else []
        table = _start(soak, profile, level, seed)
        for ship in soak.random.sample(ships, max(0, len(ships) - 1)):
            for cell in sorted(ship):
                if not table.winner:
                    table.one.fire(cell)
        skill.stand_idle(table, 60)


def _start(soak: Soak, profile: Profile, level: int, seed: int) -> Table:
    table = Table(soak.stand.session(seed=seed), profile, Random(seed))
    table.start(Setup("advanced", level))
    return table
