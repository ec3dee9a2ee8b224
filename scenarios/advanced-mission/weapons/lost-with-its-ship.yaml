product: advanced-mission
name: A sunk ship has neither weapon nor sonar
covers: [WEAPON-5, SCAN-1]
given:
  mission: advanced
  fleets:
    player 1: {Carrier: A1-A5, Battleship: C1-F1, Destroyer: J12-J14, Submarine: C14-E14, Patrol Boat: H7-H8}
    player 2: {Carrier: D3-D7, Battleship: E3-E6, Destroyer: F3-F5, Submarine: G3-G5, Patrol Boat: H3-H4}
steps:
  - player 1: launch apache G4 pattern 1
  - player 2: press submarine
  - expect: {player 1: {told: orders 2}}
  - player 2: sonar E4
  - expect: {player 1: {told: [ship_lost submarine, orders 2]}}
  - player 2: press destroyer
  - expect: {player 1: {told: apache_armed}}
