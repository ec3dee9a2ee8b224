"""Every claim that a check holds a console to: first the manual's, each with its section, and then our rulings."""

from rig.core.findings import Requirement
from rig.judging.clauses import Clause

_START, _BATTLE, _PLACE, _BOARD = "Quick start", "Choose your battle", "Place your fleet", "Reading the board"
_TURN, _WIN, _RULES, _SOLO = "Taking your turn", "Sinking & winning", "Rules & options", "Playing solo"

TITLE = Clause("START-1", "after power-on both consoles show the title screen", _START)
HOST = Clause("START-2", "the first console whose dial is pressed is the host", _START)
HOST_CHOOSES = Clause("START-4", "the game is played on the board and by the rules that the host chose", _BATTLE)
DEFAULTS = Clause("START-4", "each rule starts at its default", _RULES)
GREYED = Clause("START-5", "with Salvo on, Fire Again cannot be switched on", _RULES)
METHOD = Clause("PLACE-1", "each console chooses auto or manual placement by itself", _PLACE)
AUTO = Clause("PLACE-2", "auto placement shows a legal fleet in white", _PLACE)
SHUFFLE = Clause("PLACE-2", "Shuffle gives a different layout", _PLACE)
LIFT = Clause("PLACE-3", "pressing a placed ship lifts it", _PLACE)
SELECT = Clause("PLACE-4", "a press selects a cell, and a second press clears it", _PLACE)
PICK = Clause("PLACE-4", "the dial picks each ship of the board's fleet", _PLACE)
SHAPE = Clause("PLACE-5", "a ship is straight, has no gaps and has its exact length", _PLACE)
BEND = Clause("PLACE-5", "the screen says so when a ship is bent", _PLACE)
CONFIRM = Clause("PLACE-6", "only a valid ship can be confirmed", _PLACE)
PULSE = Clause("PLACE-7", "a selection pulses white until it is legal, and a placed ship is solid white", _PLACE)
APART = Clause("PLACE-8", "with Ships Can Touch off no two ships are adjacent, corners included", _PLACE)
LISTED = Clause("PLACE-9", "the placement screen lists every rule that is not at its default", _PLACE)
READY = Clause("PLACE-10", "Ready can be chosen once every ship is placed, and no sooner", _PLACE)
STAND_BY = Clause("PLACE-10", "the first console to be ready stands by for the other", _PLACE)
VIEW = Clause(
    "VIEW-1", "the grid shows your shots on your turn and otherwise your fleet, and the screen says which", _BOARD
)
NO_WHITE = Clause("VIEW-2", "white never appears on the firing board", _BOARD)
COLOURS = Clause("VIEW-3", "a hit is red and a miss is green", _BOARD)
CONTRAST = Clause("VIEW-4", "hits are bright, and water and misses are dim", _BOARD)
HIDDEN = Clause("VIEW-5", "nothing shows where unfired enemy ships are", "Object of the game")
HOST_FIRST = Clause("FIRE-1", "the host fires first", _START)
ARM = Clause("FIRE-2", "a first press arms a cell, which flashes yellow, and fires nothing", _TURN)
FIRE = Clause("FIRE-3", "a second press fires: a fast yellow blink, then red for a hit or green for a miss", _TURN)
STRAY = Clause("FIRE-4", "a stray press only cancels the aim", _TURN)
FADE = Clause("FIRE-5", "the aim fades after about five seconds", _TURN)
PUSH = Clause("FIRE-6", "pressing the dial cancels the aim", _TURN)
REFUSE = Clause("FIRE-7", "pressing a fired cell gives a quick flash and ALREADY FIRED, and nothing more", _TURN)
TOGETHER = Clause("FIRE-8", "the result lights on both consoles at the same instant", _TURN)
TURN = Clause("FIRE-9", "after the shot the turn passes, unless a rule says otherwise", _TURN)
NO_SKIP = Clause("FIRE-10", "a shot plays all the way through", _TURN)
AS_LONG = Clause("SOUND-1", "with sound on, each animation lasts exactly as long as its sound", _TURN)
EXPLOSION = Clause("SOUND-2", "the firing sound ends before the result, and a hit blinks red for the explosion", _TURN)
SWAPPED = Clause("SOUND-3", "with another clip installed, the animation follows the new length", _TURN)
MUTED = Clause("SOUND-4", "with the volume off a shot is silent, and its beats are quick and fixed", _TURN)
NAMED = Clause("END-1", "a ship sinks when all its cells are hit, and the screen names it", _WIN)
OVER = Clause("END-2", "the game ends the moment the last ship of a fleet sinks", _WIN)
REVEAL = Clause("END-3", "both fleets are revealed on both consoles, unfound ships included", _WIN)
NEW_GAME = Clause("END-4", "New Game, which the host picks, keeps the rules and places fresh fleets", _WIN)
START_OVER = Clause("END-5", "Back to Title, which the host picks, starts over, including who hosts", _WIN)
AGAIN = Clause("RULE-1", "Fire Again: each hit earns another shot", _RULES)
VOLLEY = Clause("RULE-2", "Salvo: one shot for each surviving ship, all called before any result", _RULES)
ONE_HIT = Clause("RULE-5", "One-Hit Sink: any hit sinks the whole ship", _RULES)
SECRET = Clause("RULE-7", "Announce off: a sinking looks and sounds the same as a hit", _RULES)
SOLO = Clause("SOLO-1", "one console plays every board and rule set just as two do", _SOLO)
HUNT = Clause("SOLO-2", "the computer fires at random until it hits, then works around the hit", _SOLO)
FAIR = Clause("SOLO-3", "the computer does not cheat", _SOLO)

ONE_HOST = Clause("START-3", "presses that cross on the link still give exactly one host")
MODE = Clause("START-6", "the host chooses two-player or solo, and with no peer only solo is offered")
CORNER = Clause("START-7", "a smaller board keeps its place on the grid, and keys outside it are dark and do nothing")
VOLUME = Clause("START-8", "turning the dial on the title screen sets the volume, from 0 to 10")
PACE = Clause("SOUND-5", "when the two volumes differ, the shooter's console sets the pace for both")
CALLS = Clause("RULE-3", "a volley is capped by the open cells, and a call cannot be withdrawn or repeated")
ORDER = Clause("RULE-4", "results come in the order called, and stop when the last ship sinks")
WRECK = Clause("RULE-6", "under One-Hit Sink an announced wreck turns red whole, and a shot at a wreck is a plain hit")
NO_REPEAT = Clause("SOLO-4", "the computer never fires at a cell twice or off the board")
LINK = Clause("LINK-1", "a lost, repeated or corrupted link frame never loses or doubles a shot")
LINK_LOST = Clause("LINK-2", "a silent link shows LINK LOST, and the game goes on when it returns")
RESTART = Clause("LINK-3", "a console returns to the title screen when its peer restarts, and not otherwise")

_AREAS = ("START", "PLACE", "VIEW", "FIRE", "SOUND", "END", "RULE", "SOLO", "LINK")


def _requirements(clauses: list[Clause]) -> dict[str, Requirement]:
    found: dict[str, Requirement] = {}
    for each in sorted(clauses, key=lambda each: (_AREAS.index(each.id.split("-")[0]), int(each.id.split("-")[1]))):
        text = f"{found[each.id].text}; {each.text}" if each.id in found else each.text
        found[each.id] = Requirement(each.id, each.kind, text)
    return found


REQUIREMENTS = _requirements([each for each in globals().values() if isinstance(each, Clause)])


def ruling(beside: Clause, text: str) -> Clause:
    """What we add to a clause of the manual, under the same id."""
    return Clause(beside.id, text) if beside.section else beside
