product: advanced-mission
name: An idle unit asks for orders after a minute, and switches off after ten
covers: [IDLE-1]
given:
  mission: classic
  fleets:
    player 1: {Carrier: A1-A5, Battleship: C1-F1, Destroyer: J12-J14, Submarine: C14-E14, Patrol Boat: H7-H8}
    player 2: {Carrier: D3-D7, Battleship: E3-E6, Destroyer: F3-F5, Submarine: G3-G5, Patrol Boat: H3-H4}
steps:
  - player 1: press D
  - wait until: {player 1: {told: orders 1}}
    takes: 57 s to 64 s
  - wait: 10 min
  - player 1: press power
  - expect: {player 1: {told: ask_players}}
