product: advanced-mission
name: The gun downs a plane over its cell, and is switched off by the loss of both of your own
covers: [SCAN-4, SCAN-5]
given:
  mission: advanced
  fleets:
    player 1: {Carrier: A1-A5, Battleship: C1-F1, Destroyer: J12-J14, Submarine: C14-E14, Patrol Boat: H7-H8}
    player 2: {Carrier: D3-D7, Battleship: E3-E6, Destroyer: F3-F5, Submarine: G3-G5, Patrol Boat: H3-H4}
steps:
  - player 1: fly recon-1 E4
  - player 2: gun E5
  - expect: {player 1: {told: [gun_missed, orders 1]}}
  - player 1: fly recon-2 F9
  - player 2: gun E4
  - expect: {player 1: {told: bird_down}}
  - player 1: gun E4
  - expect: {player 1: {told: gun_missed}}
  - player 2: gun F9
  - expect: {player 1: {told: bird_down}}
  - player 1: [press gun, fire J1]
  - expect: {player 1: {told: miss J1}}
