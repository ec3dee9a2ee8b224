"""What the manual leaves open, and a profile may pin. The judge notes which way a console goes each time it shows."""

from typing import NamedTuple

from rig.judging.clauses import Clause


class Convention(NamedTuple):
    """The first of `ways` is that of the firmware in this repository."""

    requirement: str
    matter: str
    ways: tuple[str, ...]

    @property
    def clause(self) -> Clause:
        return Clause(self.requirement, f"the profile pins {self.matter}")


_REFUSED = ("refused", "allowed")

CONVENTIONS = {
    "with_new_batteries": Convention("IDLE-2", "whether the unit starts by itself", ("waits", "starts")),
    "skill_asked": Convention(
        "SETUP-2", "when the skill level is asked for", ("after_players", "after_mission", "after_fleet", "never")
    ),
    "second_fleet_option": Convention(
        "SETUP-4", "what key 2 of the fleet configuration gives", ("read_aloud", "unspoken", "nothing")
    ),
    "planes_on_one_cell": Convention("SETUP-5", "whether both planes may stand on one cell", _REFUSED),
    "muddled_entry": Convention("SETUP-3", "whether an entry may have keys too many or out of order", _REFUSED),
    "keys_while_talking": Convention("KEY-2", "what becomes of a key while the unit talks", ("dropped", "heeded")),
    "other_keypad": Convention("KEY-2", "whether the keypad of the player not on turn works", ("dead", "works")),
    "other_repeat": Convention("KEY-2", "whether Repeat works on the keypad not in use", ("works", "dead")),
    "shot_at_old_miss": Convention("SHOT-2", "whether a cell that was a miss may be fired at", ("allowed", "refused")),
    "computer_wins": Convention("SHOT-3", "how the computer's win is told", ("own_words", "congratulations")),
    "salvo_results": Convention("MISSION-2", "when a salvo's results are told", ("at_once", "after_the_last")),
    "missile_hits": Convention("WEAPON-1", "whether each cell that a missile hits is named", ("named", "unnamed")),
    "missile_at_old_hit": Convention("SHOT-2", "whether a missile explodes on an old hit", ("silent", "explodes")),
    "missile_over_edge": Convention("WEAPON-6", "whether a missile's pattern may run off the grid", _REFUSED),
    "torpedo_along_edge": Convention("WEAPON-6", "whether a torpedo may start midway along its own line", _REFUSED),
    "torpedo_at_old_hit": Convention("WEAPON-4", "whether a torpedo passes a cell already hit", ("passes", "stops")),
    "sonar_over_edge": Convention("WEAPON-6", "whether a sonar sweep may run off the grid", _REFUSED),
    "sonar_at_old_hit": Convention("SCAN-1", "whether sonar finds a cell already hit", ("ignores", "finds")),
    "plane_at_edge": Convention("SCAN-2", "whether a plane may fly to the edge of the grid", _REFUSED),
    "plane_at_old_hit": Convention("SCAN-2", "whether a plane sights a cell already hit", ("ignores", "finds")),
    "scan_from_deck": Convention("SCAN-2", "whether a plane may scan before it has flown", _REFUSED),
    "skill_steps": Convention("SKILL-1", "whether each level is clearly better than the last", ("clear", "slight")),
}

OURS = {name: convention.ways[0] for name, convention in CONVENTIONS.items()}
