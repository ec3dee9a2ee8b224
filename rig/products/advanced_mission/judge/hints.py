"""What a person can press next, for `rig play`. The console's own prompts do not say which keys answer them."""

from rig.engine.rules import Rules
from rig.products.advanced_mission.face import LETTERS
from rig.products.advanced_mission.judge.state import State
from rig.products.advanced_mission.manual import MISSIONS
from rig.products.advanced_mission.orders import FLIGHT, GUN, SONAR, TORPEDO
from rig.products.advanced_mission.speech import Phase

_FIXED = {
    Phase.PLAYERS: "press 1 to play the computer, or 2 for two players",
    Phase.SKILL: "press 1, 2 or 3 for the computer's skill",
    Phase.MISSION: "press " + ", ".join(f"{key} for {mission}" for key, mission in enumerate(MISSIONS, 1)),
    Phase.FLEET: "press 1 to place the fleet yourself, or 2 to have it placed",
    Phase.OPTION: "answer what the console asks",
    Phase.PLANE: "press the letter and number of a free cell of your carrier, then fire",
    Phase.SCANNER: "press submarine for sonar, or the key of a plane that is flying",
    Phase.PATTERN: "press 1 or 2 for the weapon's pattern",
    Phase.CONFIRM: "press fire again, or cancel",
    Phase.SURVEY: "press 1 to scan the X around the plane, or 2 for the plus",
    Phase.SWEEP: "press scan",
}
_TARGETS = {
    TORPEDO: "a cell on the edge, where the torpedo starts",
    SONAR: "the centre of the 3 × 3 area to sweep",
    FLIGHT: "the cell for the plane to fly to",
    GUN: "the cell of your own grid that an enemy plane may be over",
}


def hint(state: State, grid: Rules) -> str:
    if state.phase is Phase.OFF:
        return "press on/off"
    if state.phase is Phase.OVER:
        return "the game is over; press on/off twice for another"
    typed = f" (typed so far: {' '.join(state.entry)}; cancel clears it)" if state.entry else ""
    return f"on keypad P{state.keypad + 1}, {_FIXED.get(state.phase) or _entry(state, grid)}{typed}"


def _entry(state: State, grid: Rules) -> str:
    if state.phase is Phase.SHIP:
        ship = len(state.own.ships)
        name, length, row = grid.names[ship].replace("_", " "), grid.ships[ship], LETTERS[ship]
        return f"press both ends of the {name}, {length} cells long, then fire, such as {row} 1 {row} {length} fire"
    if state.phase is Phase.TARGET:
        where = _TARGETS.get(state.order, "the centre of the pattern")
        return f"press the letter and number of {where}, then {state.order.submit}"
    special = "; or a ship's key for its weapon, a plane's to move it, gun, or scan" if state.advanced else ""
    return f"press a letter, a number and fire to shoot, such as C 5 fire{special}"
