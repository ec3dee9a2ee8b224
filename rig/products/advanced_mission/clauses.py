"""What any console must do, clause by clause, each with the section of the manual that says so."""

from rig.judging.clauses import Clause

_PANEL = "The Control Panel"
_START = "Start-up Sequence"
_CUSTOM = "Custom Configuration"
_IDLE = "Automatic Shutoff"
_PLAY = "Playing the Game"
_SPECIAL = "Using your Special Weapons"
_SPENT = "Sunk or out of Ammo?"
_SONAR = "Underwater Sonar Scanning"
_MOVING = "Moving Recon Planes"
_SURVEY = "Using Recon Planes to Scan for Enemy Vessels"
_GUNS = "Anti-aircraft Guns"

PROMPTS = Clause("SETUP-1", "each step of the set-up is asked for and confirmed in the manual's words", _START)
CHOICES = Clause("SETUP-1", "the set-up goes on only with a key that the manual offers", _START)
KEYPADS = Clause("SETUP-1", "player 1's keypad sets the game up, and each player's own places the ships", _START)
SHIP_PROMPTS = Clause("SETUP-3", "the ships are asked for in order, from the carrier down", _CUSTOM)
SHIP_TAKEN = Clause("SETUP-3", "a ship is placed by its two ends, along a row or a column", _CUSTOM)
SHIP_REFUSED = Clause("SETUP-3", "a ship that is diagonal, of the wrong length or over another is refused", _CUSTOM)
PLANE_PLACED = Clause("SETUP-5", "each plane is placed on the carrier", "Programming the Recon Planes")

CANCEL_PROMPTS = Clause("KEY-1", "Cancel repeats the last prompt", _CUSTOM)
CANCEL_CLEARS = Clause("KEY-1", "after Cancel the entry starts afresh", _PLAY)
REPEAT = Clause("KEY-1", "Repeat says the last announcement again, and changes nothing", _PANEL)
REPEAT_SIGHTING = Clause("KEY-1", "Repeat names again the cells that a plane has just sighted", _SURVEY)
AUDIBLE = Clause("KEY-1", "each line is spoken to its end, and each announcement ends", _PANEL)

REMINDER = Clause("IDLE-1", "a unit left alone asks for orders after a minute, and signals twice more", _IDLE)
SHUT_OFF = Clause("IDLE-1", "a unit left alone switches off after ten minutes", _IDLE)
UNPROMPTED = Clause("IDLE-1", "a unit left alone keeps quiet until a reminder or the shut-off is due", _IDLE)
BEEPS = Clause("IDLE-2", "switching off gives three beeps", _IDLE)
STAYS_OFF = Clause("IDLE-2", "a unit that is off says nothing until it is switched on", _IDLE)
STARTS_AFRESH = Clause("IDLE-2", "switching off loses the game, and the next starts from the beginning", _IDLE)

SHOT_TAKEN = Clause("SHOT-1", "a letter, a number and Fire make a shot, and nothing less does", _PLAY)
RESULT = Clause("SHOT-1", "a shot is told truly as a hit or a miss, with its cell", _PLAY)
EXPLOSION = Clause("SHOT-1", "a hit has an explosion, and a miss only the launch", _PLAY)
OLD_HIT = Clause("SHOT-2", "a second shot at a cell that was hit is a miss", _PLAY)
SINKING = Clause("SHOT-3", "a ship is announced by name when all its cells are hit, and only then", "Sinking a Ship")
VICTORY = Clause("SHOT-3", "the game is won when the last ship sinks, and only then", "Winning the Game")

TURNS = {
    "classic": Clause("MISSION-1", "after one shot the other player is asked for orders", _PLAY),
    "salvo": Clause("MISSION-1", "a turn has one shot for each of the shooter's ships afloat", "The Salvo Mission"),
    "bonus": Clause("MISSION-1", "a hit earns another shot, and a miss ends the turn", "The Bonus Mission"),
    "advanced": Clause("MISSION-1", "after one shot the other player is asked for orders", "The Advanced Mission"),
}
PLAIN_MISSIONS = Clause("MISSION-1", "only the Advanced mission has special weapons and scans", _PANEL)
SALVO_TOLD = Clause("MISSION-2", "by the end of a salvo each of its shots has been told", "The Salvo Mission")

EXOCET = Clause("WEAPON-1", "an Exocet hits five cells: an X in pattern 1, a plus in 2", "Aircraft Carrier")
TOMAHAWK = Clause("WEAPON-2", "a Tomahawk hits a square of nine cells", "Battleship")
APACHE = Clause("WEAPON-3", "an Apache hits three cells: across in pattern 1, down in 2", "Destroyer")
TORPEDO = Clause("WEAPON-4", "a torpedo runs from an edge to its first target: down in 1, across in 2", "Submarine")
FIRE_TWICE = Clause("WEAPON-5", "a weapon is confirmed by Fire, and launched by Fire again", "Aircraft Carrier")
WEAPON_TURN = Clause("WEAPON-5", "a special weapon takes the turn", _SPECIAL)
WEAPON_READY = Clause("WEAPON-5", "a weapon can be used while its ship floats and it has rounds", _SPECIAL)
WEAPON_GONE = Clause("WEAPON-5", "a weapon that is spent or sunk is refused, and new orders are asked for", _SPENT)

SONAR = Clause("SCAN-1", "sonar tells whether a ship lies in a square of nine cells", _SONAR)
SONAR_TURN = Clause("SCAN-1", "a sonar sweep takes the turn", _SONAR)
SONAR_SUNK = Clause("SCAN-1", "sonar works as long as the submarine floats, and no longer", _SONAR)
FLIGHT = Clause("SCAN-2", "a plane is heard to fly to the cell that is entered", _MOVING)
SURVEY = Clause("SCAN-2", "a plane names each ship's cell in the X (1) or the plus (2) around it", _SURVEY)
PLANE_TURN = Clause("SCAN-2", "moving a plane takes the turn, and so does its scan", _MOVING)
PLANE_LOST = Clause("SCAN-3", "a plane that is hit on deck is lost, and one that has left is not", _MOVING)
GUN = Clause("SCAN-4", "the gun downs an enemy plane over the cell, and misses elsewhere", _GUNS)
GUN_TURN = Clause("SCAN-4", "firing the gun takes the turn", _GUNS)
PLANE_DOWN = Clause("SCAN-4", "a plane that is shot down cannot be used", _MOVING)
GUN_OFF = Clause("SCAN-5", "the gun is switched off once both planes are shot down, and not before", _GUNS)

BETTER = Clause("SKILL-1", "a higher skill level plays better", "Skill Levels")
FAIR = Clause("SKILL-1", "the computer knows only what its own hits and misses tell it", "Skill Levels")
