product: advanced-mission
name: The Tomahawk covers nine cells, once, and needs Fire twice
covers: [WEAPON-2, WEAPON-5]
given:
  mission: advanced
  fleets:
    player 1: {Carrier: A1-A5, Battleship: C1-F1, Destroyer: J12-J14, Submarine: C14-E14, Patrol Boat: H7-H8}
    player 2: {Carrier: D3-D7, Battleship: E3-E6, Destroyer: F3-F5, Submarine: G3-G5, Patrol Boat: H3-H4}
steps:
  - player 1: press battleship
  - expect: {player 1: {told: [tomahawk_armed, ask_target]}}
  - player 1: enter E4
  - expect: {player 1: {told: target_confirmed}}
  - player 1: press fire
  - expect: {player 1: {told: sunk destroyer}}
  - player 2: miss
  - player 1: press battleship
  - expect: {player 1: {told: orders 1}}
