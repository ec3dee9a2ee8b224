# The two hits sink the Patrol Boat. In the twin they only damage the Submarine.
name: With Announce off a sinking looks and sounds like a hit, and takes as long
covers: [RULE-7]
given:
  board: 6
  rules: {announce_sunk: off, fire_again: on}
  fleets:
    guest: {Submarine: C3-C5, Patrol Boat: C1-C2, Torpedo Boat: E1-F1}
twin:
  fleets: {guest: {Submarine: C1-C3, Patrol Boat: C4-C5}}
steps:
  - host: fire C1 C2
  - expect: {host: {no message: you sank patrol boat}}
