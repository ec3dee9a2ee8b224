"""What a console must do. A row counts as the manual's if its main claim is there. The doc has the rest."""

from rig.core.findings import Requirement

_ROWS = """
SETUP-1   M power on, then players, mission and each fleet, each with its prompt and confirmation
SETUP-2   R a game for one asks for the skill level
SETUP-3   M a custom ship is typed by its ends, and is refused if diagonal, of the wrong length or over another
SETUP-4   R an automatic fleet is legal, and is read aloud
SETUP-5   M in the Advanced mission each plane is placed on its own cell of the carrier
KEY-1     M Cancel drops the entry and repeats the prompt, and Repeat says the last announcement again
KEY-2     R the keypad of the player who is not on turn does nothing, but for Repeat
IDLE-1    M an idle unit repeats its prompt after 1, 2 and 3 minutes, and switches off after 10
IDLE-2    M switching off gives three beeps and loses the game
SHOT-1    M a result is spoken with its cell, and only a hit has an explosion
SHOT-2    M a second shot on a hit cell is a miss
SHOT-3    M a sinking is announced with the ship's name, and the fifth wins the game
MISSION-1 M a turn is one shot; in Salvo one for each ship afloat; in Bonus another after each hit
MISSION-2 R in Salvo each result is spoken at once
WEAPON-1  M the carrier has two Exocets: pattern 1 an X, pattern 2 a plus
WEAPON-2  M the battleship has one Tomahawk, of 3 × 3
WEAPON-3  M the destroyer has two Apaches of three cells: pattern 1 horizontal, pattern 2 vertical
WEAPON-4  M the submarine has two torpedoes, which run from an edge and stop at the first target
WEAPON-5  M a weapon needs Fire twice and takes the turn, and is refused once spent or its ship is sunk
WEAPON-6  R a pattern lies wholly on the grid
SCAN-1    M sonar takes the turn and tells whether anything lies in 3 × 3 cells, while the submarine floats
SCAN-2    M a plane either moves or scans the X or the plus around it, and names each cell found
SCAN-3    M a plane on deck is lost with its cell, and one that has left survives the carrier
SCAN-4    M the gun takes the turn and downs an enemy plane over the chosen cell
SCAN-5    M the gun is switched off once both planes are shot down
SKILL-1   M a higher skill plays better, and none cheats
"""

REQUIREMENTS = {
    name: Requirement(name, "manual" if kind == "M" else "ruling", text)
    for name, kind, text in (row.split(maxsplit=2) for row in _ROWS.strip().splitlines())
}
