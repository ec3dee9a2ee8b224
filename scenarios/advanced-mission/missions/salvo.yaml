product: advanced-mission
name: A salvo has one shot for each ship afloat
covers: [MISSION-1]
given:
  mission: salvo
  fleets:
    player 1: {Carrier: A1-A5, Battleship: C1-F1, Destroyer: J12-J14, Submarine: C14-E14, Patrol Boat: H7-H8}
    player 2: {Carrier: D3-D7, Battleship: E3-E6, Destroyer: F3-F5, Submarine: G3-G5, Patrol Boat: H3-H4}
steps:
  - player 1: [fire J1, fire H3, fire H4, fire J2, fire J3]
  - expect: {player 1: {told: [miss J3, orders 2]}}
  - player 2: [fire J1, fire J2, fire J3, fire J4]  # four, as the patrol boat is sunk
  - expect: {player 1: {told: [miss J4, orders 1]}}
