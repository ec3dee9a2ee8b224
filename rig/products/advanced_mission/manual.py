"""The manual's own facts: the board, the fleet, the lines that it quotes and its times. A revision changes them."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from rig.engine.rules import Rules

MISSIONS = ("classic", "salvo", "bonus", "advanced")  # in the order of their keys
PLANES = 2
LENGTHS = {"carrier": 5, "battleship": 4, "destroyer": 3, "submarine": 3, "patrol_boat": 2}  # in the order of entry
ROUNDS = {"exocet": 2, "tomahawk": 1, "apache": 2, "torpedo": 2}
ROW_WORDS = ("ALPHA", "BRAVO", "CHARLIE", "DELTA", "ECHO", "FOXTROT", "GOLF", "HOTEL", "INDIA", "JULIET")
NAMES = {name: name.replace("_", " ").upper() for name in (*LENGTHS, *MISSIONS)} | {"carrier": "AIRCRAFT CARRIER"}

LINES = {
    "ask_players": "REMOTE TERMINAL ACTIVATED - INPUT NUMBER OF PLAYERS",
    "players_selected": "{players} PLAYER MISSION SELECTED",
    "ask_mission": "SATELLITE LINK ESTABLISHED - INPUT GAME OPTION",
    "mission_selected": "{mission} MISSION SELECTED",
    "ask_fleet_1": "PLAYER 1, ENTER FLEET CONFIGURATION",
    "ask_fleet_2": "REMOTE TERMINAL ACTIVATED - ENTER FLEET CONFIGURATION, PLAYER 2",
    "custom_selected": "CUSTOM CONFIGURATION SELECTED",
    "ask_carrier": "AIRCRAFT CARRIER REPORTING - ENTER COORDINATES, PLAYER {player}",
    "ask_ship": "{ship} REPORTING, ENTER COORDINATES",
    "ask_plane": "RECON {plane} REPORTING - ENTER COORDINATES",
    "incorrect": "INCORRECT COORDINATES",
    "battle_stations": "GENERAL QUARTERS, GENERAL QUARTERS, MAN YOUR BATTLE STATIONS"
    " - THIS IS NOT A DRILL - REPEAT - THIS IS NOT A DRILL",
    "orders": "AWAITING ORDERS FROM PLAYER {player}",
    "hit": "RADAR CONFIRMS HIT AT {cell}",
    "miss": "RADAR CONFIRMS MISS AT {cell}",
    "sunk": "TARGET NEUTRALIZED - {ship} SUNK",
    "victory": "ENEMY FLEET DESTROYED - CONGRATULATIONS, ADMIRAL",
    "exocet_armed": "AIRCRAFT CARRIER REPORTING - LAUNCH CODE ACCEPTED - EXOCET MISSILE ARMED",
    "tomahawk_armed": "BATTLESHIP REPORTING - ACTIVE RADAR GUIDANCE SYSTEMS OPERATIVE - TOMAHAWK MISSILE ARMED",
    "apache_armed": "DESTROYER REPORTING - TARGET WINDOW ACHIEVED - APACHE MISSILE ARMED",
    "torpedo_armed": "SUBMARINE REPORTING - PERISCOPE DEPTH AND STABLE - TORPEDO ARMED",
    "ship_lost": "{ship} SUNK",
    "no_ammunition": "MISSILE UNAVAILABLE",
    "ask_pattern": "ENTER FIRING PATTERN",
    "pattern_selected": "FIRING PATTERN {pattern} SELECTED",
    "ask_target": "ENTER TARGET COORDINATES",
    "ask_path": "ENTER PATH COORDINATES",
    "target_confirmed": "TARGET CONFIRMED - FIRE WHEN READY",
    "tubes_flooded": "TUBES 1 TO 14 FLOODED - FIRE WHEN READY",
    "torpedo_hit": "SONAR CONFIRMS HIT AT {cell}",
    "sonar_ready": "SUBMARINE REPORTING - PERISCOPE DEPTH AND STABLE - SONAR ON-LINE",
    "ask_sweep": "ENTER COORDINATES FOR SONAR SWEEP",
    "sonar_contact": "SONAR SYSTEM DETECTS ENEMY CRAFT - PRECISE LOCATION UNCONFIRMED",
    "sonar_clear": "SONAR SYSTEM CONFIRMS CLEAR WATERS",
    "plane_reporting": "RECON {plane} REPORTING",
    "plane_ready": "RECON {plane} REPORTING - ALTITUDE REACHED - EARLY WARNING SYSTEMS ON LINE",
    "survey_selected": "SURVEILLANCE PATTERN {pattern} SELECTED",
    "sighted": "ENEMY SIGHTED - COORDINATES CONFIRMED AT",
    "nothing_sighted": "NO ENEMY SIGHTED",
    "ask_bandit": "BANDIT SIGHTED CLOSING IN AT 5,000 FEET - INPUT COORDINATES",
    "gun_locked": "LOCKED AND LOADED - FIRE WHEN READY",
    "bird_down": "BIRD DOWN! BIRD DOWN!",
    "gun_missed": "TARGET OUT OF RANGE",
}

# Where the manual gives no words, a profile may. These are the lines' blanks.
MAKERS_LINES = {
    "ask_skill": (),
    "skill_selected": ("skill",),
    "auto_selected": (),
    "ship_placed": ("ship", "first", "last"),
    "plane_placed": ("plane", "cell"),
    "defeat": (),
    "computer_target": ("cell",),
    "computer_hit": ("cell",),
    "computer_miss": ("cell",),
    "computer_sunk": ("ship",),
    "plane_lost": ("plane",),
    "plane_on_deck": ("plane",),
    "sighted_cell": ("cell",),
}


def board(rows: int, columns: int, lengths: Mapping[str, int]) -> Rules:
    return Rules(rows, columns, tuple(lengths.values()), names=tuple(lengths), repeats="miss")


@dataclass(frozen=True, eq=False)
class Manual:
    """`names` are those of ships and missions. The times are in ms after the last key."""

    grid: Rules = field(default=board(10, 14, LENGTHS))
    row_words: tuple[str, ...] = ROW_WORDS
    names: Mapping[str, str] = field(default_factory=NAMES.copy)
    lines: Mapping[str, str] = field(default_factory=LINES.copy)
    rounds: Mapping[str, int] = field(default_factory=ROUNDS.copy)
    reminders: tuple[int, ...] = (60_000, 120_000, 180_000)
    shut_off: int = 600_000
    gun_off_after: str = "own_planes"
