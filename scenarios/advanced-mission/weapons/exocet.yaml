product: advanced-mission
name: The Exocet covers an X or a plus, twice
covers: [WEAPON-1, WEAPON-5]
given:
  mission: advanced
  fleets:
    player 1: {Carrier: A1-A5, Battleship: C1-F1, Destroyer: J12-J14, Submarine: C14-E14, Patrol Boat: H7-H8}
    player 2: {Carrier: D3-D7, Battleship: E3-E6, Destroyer: F3-F5, Submarine: G3-G5, Patrol Boat: H3-H4}
steps:
  - player 1: launch exocet E4 pattern 1
  - player 2: miss
  - player 1: launch exocet E4 pattern 2
  - expect: {player 1: {told: sunk destroyer}}
  - player 2: miss
  - player 1: press carrier
  - expect: {player 1: {told: orders 1}}
