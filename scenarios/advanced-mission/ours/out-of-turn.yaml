product: advanced-mission
name: The keypad of the player who is not on turn does nothing
covers: [KEY-2]
conventions: true
given:
  mission: [classic, advanced]
  fleets:
    player 1: {Carrier: A1-A5, Battleship: C1-F1, Destroyer: J12-J14, Submarine: C14-E14, Patrol Boat: H7-H8}
    player 2: {Carrier: D3-D7, Battleship: E3-E6, Destroyer: F3-F5, Submarine: G3-G5, Patrol Boat: H3-H4}
steps:
  - player 2: fire A1
  - expect: {player 1: {said: none}}
  - player 2: [press carrier, press cancel]
  - expect: {player 1: {said: none}}
  - player 1: fire D3
  - expect: {player 1: {said: HIT AT DELTA 3}}
  - player 1: fire D4
  - expect: {player 1: {said: none}}
