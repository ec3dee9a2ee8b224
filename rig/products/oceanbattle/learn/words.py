"""The words by which makers name what the manual describes."""

import re
from collections.abc import Mapping

from rig.products.oceanbattle.manual import RULE_WORDS

SIZE = r"(?<!\d)(6|8|10|12)\s*(?:x|×|by|\*)\s*\1(?!\d)"
RULES = {
    "one_hit_sink": rf"{RULE_WORDS['one_hit_sink']}|instant|sudden",
    "fire_again": rf"{RULE_WORDS['fire_again']}|extra (?:shot|turn)|streak|bonus|re-?fire",
    "salvo": rf"{RULE_WORDS['salvo']}|volley",
    "ships_can_touch": rf"{RULE_WORDS['ships_can_touch']}|adjacent",
    "announce_sunk": rf"{RULE_WORDS['announce_sunk']}|\bsunk\b|\bann\b|sinkings",
}
MODES = {
    "solo": r"solo|comput|\bcpu\b|\bcom\b|\b(?:1|one)\W?p(?:layer)?\b|single|\bai\b|robot|alone|just me|myself|practi",
    "duel": r"duel|\b(?:2|two)\W?(?:p|players?|captains|consoles)\b|friend|\blink|versus|\bvs\b|multi|human|\bhost\b",
}
VOLUME = r"\bvol(?:ume)?\b|sound|\bsnd\b|audio|loudness|speaker"
NAMES = {**RULES, "volume": VOLUME, "board": r"board|size|grid", "mode": r"mode|players|opponent"}
ON = r"\b(?:on|yes|y|x|enabled|true)\b|[*+#✓✔●■]"
OFF = r"\b(?:off|no|n|disabled|false|mute|muted|silent|0)\b"
SUBMENU = rf"rule|option|setting|set-?up|more|extra|custom|change|advanced|edit|{VOLUME}"
ONWARD = (
    r"start|done|\bok|continue|next|play|\bgo\b|begin|sail|battle|accept|ready|confirm|\byes|lock|launch|deploy|place"
)
BACK = r"done|back|return|\bok|exit|close|save"
METHODS = {"manual": r"manual|hand|myself|\bown\b|custom|\bi.ll\b", "auto": r"auto|random|for me|quick|surprise"}
LAYOUT = {
    "shuffle": r"shuffle|another|re-?roll|\bmix",
    "ready": r"ready",
    "ok": r"\bok(?:ay)?\b|accept|keep|good|\buse\b",
}
YES = r"\b(?:yes|yep|sure|confirm|go|start|done|continue|aye)\b"
ENDINGS = {
    "title": r"title|quit|main menu|start over|exit",
    "new_game": r"new\W?game|again|rematch|replay|\bnew\b",
    "reveal": r"view|show|\bsee\b|look|swap|flip|fleet",
}
RESULT = (
    r"\b(?:win|wins|winner|won|victory|victorious|lose|loses|lost|defeat|defeated|game over|champion|congratulations"
    r"|revealed|reveal|their (?:fleet|ships|waters)|enemy (?:fleet|ships|waters)|both fleets|battle over|the end)\b"
)
SHIPS = {
    "Mega Carrier": r"mega\W?carrier|\bmega\b|\bcarrier\b",
    "AntiSub Cruiser": r"anti\W?sub\W?cruiser|anti\W?sub|\bcruiser\b",
    "Battleship": r"battleship|\bb\W?ship\b|\bbattlesh\w*",
    "Frigate": r"\bfrig\w*",
    "Destroyer": r"\bdestr\w*",
    "Patrol Boat": r"\bpatrol(?: boat)?",
    "Torpedo Boat": r"\btorp\w*(?: boat)?",
    "Submarine": r"\bsub(?:marine)?\b",
}


def has(words: str, text: str) -> re.Match[str] | None:
    return re.search(words, text, re.IGNORECASE)


def first_of(vocabulary: Mapping[str, str], text: str) -> str | None:
    return next((name for name, words in vocabulary.items() if has(words, text)), None)


def size_in(text: str) -> str | None:
    found = has(SIZE, text) or re.fullmatch(r"\W*(?:(?:size|board|grid)\W*)?(6|8|10|12)\W*", text, re.IGNORECASE)
    return found[1] if found else None


def setting_in(text: str) -> str | None:
    """The setting that a menu's item is about."""
    if rule := first_of(RULES, text):
        return rule
    if size_in(text):
        return "board"
    if has(VOLUME, text):
        return "volume"
    if first_of(MODES, text) or has(r"^\W*(?:mode|players|opponent)\b", text):
        return "mode"
    return "board" if has(r"\b(?:board|size|grid)\b", text) else None


def state_in(text: str) -> str | None:
    """Whether a switch's value means on or off. Where both show, the one with a mark at it counts."""
    on, off = has(r"\b(?:on|yes)\b", text), has(OFF, text)
    if on and off and (marked := re.search(r"[\[<(>*]\s*(\w+)", text)):
        return state_in(marked[1])
    return "off" if off else "on" if has(ON, text) else None
