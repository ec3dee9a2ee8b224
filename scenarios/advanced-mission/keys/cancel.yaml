product: advanced-mission
name: Cancel drops the entry and repeats the prompt
covers: [KEY-1]
given:
  mission: classic
  fleets:
    player 1: {Carrier: A1-A5, Battleship: C1-F1, Destroyer: J12-J14, Submarine: C14-E14, Patrol Boat: H7-H8}
    player 2: {Carrier: D3-D7, Battleship: E3-E6, Destroyer: F3-F5, Submarine: G3-G5, Patrol Boat: H3-H4}
steps:
  - player 1: [type D3, press cancel]
  - expect: {player 1: {told: orders 1}}
  - player 1: fire J1
  - expect: {player 1: {told: miss J1}}
