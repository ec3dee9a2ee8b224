product: advanced-mission
name: The Apache covers three cells of a row or a column
covers: [WEAPON-3]
given:
  mission: advanced
  fleets:
    player 1: {Carrier: A1-A5, Battleship: C1-F1, Destroyer: J12-J14, Submarine: C14-E14, Patrol Boat: H7-H8}
    player 2: {Carrier: D3-D7, Battleship: E3-E6, Destroyer: F3-F5, Submarine: G3-G5, Patrol Boat: H3-H4}
steps:
  - player 1: launch apache G4 pattern 1
  - expect: {player 1: {told: sunk submarine}}
  - player 2: miss
  - player 1: launch apache E6 pattern 2
  - player 2: miss
  - player 1: fire D6
  - expect: {player 1: {told: miss D6}}
