product: advanced-mission
name: A key that is held down acts once
covers: [SHOT-1]
conventions: true
given:
  mission: classic
  fleets:
    player 1: {Carrier: A1-A5, Battleship: C1-F1, Destroyer: J12-J14, Submarine: C14-E14, Patrol Boat: H7-H8}
    player 2: {Carrier: D3-D7, Battleship: E3-E6, Destroyer: F3-F5, Submarine: G3-G5, Patrol Boat: H3-H4}
steps:
  - player 1: hold D
  - wait: 3 s
  - player 1: [press 3, press fire]
  - expect: {player 1: {said: HIT AT DELTA 3}}
  - player 1: release D
