product: advanced-mission
name: Only a hit has an explosion, and a second shot on it is a miss
covers: [SHOT-1, SHOT-2, MISSION-1]
given:
  mission: classic
  fleets:
    player 1: {Carrier: A1-A5, Battleship: C1-F1, Destroyer: J12-J14, Submarine: C14-E14, Patrol Boat: H7-H8}
    player 2: {Carrier: D3-D7, Battleship: E3-E6, Destroyer: F3-F5, Submarine: G3-G5, Patrol Boat: H3-H4}
steps:
  - player 1: fire D3
  - expect: {player 1: {told: [hit D3, orders 2]}}
  - player 2: fire B14
  - expect: {player 1: {told: [miss B14, orders 1]}}
  - player 1: fire D3
  - expect: {player 1: {told: miss D3}}
