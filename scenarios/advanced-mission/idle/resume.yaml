product: advanced-mission
name: Repeat resumes a game that was about to be lost
covers: [IDLE-1, KEY-1]
given:
  mission: classic
  fleets:
    player 1: {Carrier: A1-A5, Battleship: C1-F1, Destroyer: J12-J14, Submarine: C14-E14, Patrol Boat: H7-H8}
    player 2: {Carrier: D3-D7, Battleship: E3-E6, Destroyer: F3-F5, Submarine: G3-G5, Patrol Boat: H3-H4}
steps:
  - player 1: press D
  - wait: 599 s
  - player 1: press repeat
  - expect: {player 1: {said: AWAITING ORDERS FROM PLAYER 1}}
  - wait: 599 s
  - player 1: [press 3, press fire]
  - expect: {player 1: {said: HIT AT DELTA 3}}
