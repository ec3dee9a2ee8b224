product: advanced-mission
name: Repeat says the last announcement again, from either keypad
covers: [KEY-1, KEY-2]
conventions: true
given:
  mission: classic
  fleets:
    player 1: {Carrier: A1-A5, Battleship: C1-F1, Destroyer: J12-J14, Submarine: C14-E14, Patrol Boat: H7-H8}
    player 2: {Carrier: D3-D7, Battleship: E3-E6, Destroyer: F3-F5, Submarine: G3-G5, Patrol Boat: H3-H4}
steps:
  - player 1: fire D3
  - player 2: [press A, press repeat]
  - expect: {player 1: {said: [HIT AT DELTA 3, AWAITING ORDERS FROM PLAYER 2]}}
  - player 1: press repeat
  - expect: {player 1: {said: [HIT AT DELTA 3, AWAITING ORDERS FROM PLAYER 2]}}
  - player 2: [press 1, press fire]  # the A was kept
  - expect: {player 1: {said: HIT AT ALPHA 1}}
