"""What a console must do. A row counts as the manual's if its main claim is there; docs/oceanbattle.md has the rest."""

from rig.core.findings import Requirement

_ROWS = """
START-1  M after power-on both consoles show the title screen
START-2  M the first console whose dial is pressed is the host
START-3  R presses that cross on the link still give exactly one host
START-4  M only the host chooses the board and the rules, which start at their defaults
START-5  M with Salvo on, Fire Again is off and greyed out
START-6  R the host chooses two-player or solo, and with no peer only solo is offered
START-7  R a smaller board sits at the top left, and keys outside it are dark and do nothing
START-8  R turning the dial on the title screen sets the volume, from 0 to 10
PLACE-1  M each console chooses auto or manual placement by itself
PLACE-2  M auto shows a legal fleet in white; Shuffle gives another, and OK accepts it
PLACE-3  M pressing a placed ship lifts it
PLACE-4  M the dial picks a ship, and a press selects or clears a cell
PLACE-5  M a ship is straight, has no gaps and has its exact length, and each fault has its message
PLACE-6  M only a valid ship can be confirmed
PLACE-7  M a selection pulses white until it is legal, and a placed ship is solid white
PLACE-8  M with Ships Can Touch off no two ships are adjacent, corners included
PLACE-9  M the placement screen lists every rule that is not at its default
PLACE-10 M Ready is offered once every ship is placed, and the first to be ready stands by
VIEW-1   M the grid shows your shots on your turn, and otherwise your fleet and their aim
VIEW-2   M white never appears on the firing board
VIEW-3   M a hit is bright red, a miss dim green, and water dim
VIEW-4   M hit and miss differ in brightness, not in hue alone
VIEW-5   M nothing shows where unfired enemy ships are
FIRE-1   M the host fires first
FIRE-2   M a first press arms a cell, which flashes yellow, and fires nothing
FIRE-3   M a second press fires: a fast yellow blink, then red or green
FIRE-4   M a stray press only cancels the aim
FIRE-5   M the aim fades after about five seconds
FIRE-6   M pressing the dial cancels the aim, and turning it does not
FIRE-7   M pressing a fired cell gives a quick flash and ALREADY FIRED, and costs no turn
FIRE-8   M the result lights on both consoles at the same instant
FIRE-9   M after the shot the turn passes, unless a rule says otherwise
FIRE-10  M a shot cannot be skipped, and input during it or out of turn is dropped
SOUND-1  M with sound on, each animation lasts exactly as long as its clip
SOUND-2  M the firing sound ends before the result, and a hit blinks red for the explosion
SOUND-3  M with another clip installed, the animation follows the new length
SOUND-4  M with the volume off there is no sound, and the beats are quick and fixed
SOUND-5  R when the two volumes differ, the shooter's console sets the pace for both
END-1    M a ship sinks when all its cells are hit, and the screen names it
END-2    M the game ends the moment the last ship of a fleet sinks
END-3    M both fleets are revealed on both consoles, unfound ships included
END-4    M New Game, on the host only, keeps the rules and places fresh fleets
END-5    M Back to Title, on the host only, starts over, including who hosts
RULE-1   M Fire Again: each hit earns another shot
RULE-2   M Salvo: one shot for each surviving ship, all called before any result
RULE-3   R a volley is capped by the open cells, and a call cannot be withdrawn or repeated
RULE-4   R results come in the order called, and stop when the last ship sinks
RULE-5   M One-Hit Sink: any hit sinks the whole ship
RULE-6   R under One-Hit Sink an announced wreck turns red whole, and a shot at a wreck is a plain hit
RULE-7   M Announce off: a sinking looks and sounds the same as a hit, and takes as long
SOLO-1   M one console plays every board and rule set just as two do
SOLO-2   M the computer fires at random until it hits, then works around the hit
SOLO-3   M the computer does not cheat
SOLO-4   R the computer never fires at a cell twice or off the board
LINK-1   R a lost, repeated or corrupted link frame never loses or doubles a shot
LINK-2   R a silent link shows LINK LOST, and the game goes on when it returns
LINK-3   R a console returns to the title screen when its peer restarts, and not otherwise
"""

REQUIREMENTS = {
    name: Requirement(name, "manual" if kind == "M" else "ruling", text)
    for name, kind, text in (row.split(maxsplit=2) for row in _ROWS.strip().splitlines())
}
