product: advanced-mission
name: A salvo has one shot for each ship afloat, and each is told at once
covers: [MISSION-1, MISSION-2]
conventions: true
given:
  mission: salvo
  fleets:
    player 1: {Carrier: A1-A5, Battleship: C1-F1, Destroyer: J12-J14, Submarine: C14-E14, Patrol Boat: H7-H8}
    player 2: {Carrier: D3-D7, Battleship: E3-E6, Destroyer: F3-F5, Submarine: G3-G5, Patrol Boat: H3-H4}
steps:
  - player 1: fire J1
  - expect: {player 1: {said: [MISS AT JULIET 1, PLAYER 1]}}
  - player 1: [fire H3, fire H4, miss]
  - expect: {player 1: {said: PLAYER 1}}
  - player 1: miss
  - expect: {player 1: {said: PLAYER 2}}
  - player 2: [miss, miss, miss]
  - expect: {player 1: {said: PLAYER 2}}
  - player 2: miss  # the fourth, as the patrol boat is sunk
  - expect: {player 1: {said: PLAYER 1}}
