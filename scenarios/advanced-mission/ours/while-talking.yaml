product: advanced-mission
name: Keys that are pressed while the unit talks are dropped
covers: [SHOT-1]
conventions: true
given:
  mission: classic
  fleets:
    player 1: {Carrier: A1-A5, Battleship: C1-F1, Destroyer: J12-J14, Submarine: C14-E14, Patrol Boat: H7-H8}
    player 2: {Carrier: D3-D7, Battleship: E3-E6, Destroyer: F3-F5, Submarine: G3-G5, Patrol Boat: H3-H4}
steps:
  - player 1: press repeat
  - wait: 500 ms
  - player 1: press D
  - wait: 500 ms
  - player 1: press fire
  - player 1: fire J1
  - expect: {player 1: {said: MISS AT JULIET 1}}
