product: advanced-mission
name: A sinking names the ship, and the fifth wins
covers: [SHOT-3]
given:
  mission: bonus
  fleets:
    player 1: {Carrier: A1-A5, Battleship: C1-F1, Destroyer: J12-J14, Submarine: C14-E14, Patrol Boat: H7-H8}
    player 2: {Carrier: D3-D7, Battleship: E3-E6, Destroyer: F3-F5, Submarine: G3-G5, Patrol Boat: H3-H4}
steps:
  - player 1: [fire G3, fire G4, fire G5]
  - expect: {player 1: {told: sunk submarine}}
  - player 1: play to the end
  - expect: {player 1: {told: victory}}
