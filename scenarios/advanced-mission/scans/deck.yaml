product: advanced-mission
name: A plane on deck is lost with its cell, and one in the air survives the carrier
covers: [SCAN-3]
given:
  mission: advanced
  fleets:
    player 1: {Carrier: A1-A5, Battleship: C1-F1, Destroyer: J12-J14, Submarine: C14-E14, Patrol Boat: H7-H8}
    player 2: {Carrier: D3-D7, Battleship: E3-E6, Destroyer: F3-F5, Submarine: G3-G5, Patrol Boat: H3-H4}
steps:
  - player 1: launch apache D4 pattern 1
  - player 2: [press recon-1, fly recon-2 B2]
  - player 1: launch apache D6 pattern 1
  - expect: {player 1: {told: sunk carrier}}
  - player 2: survey recon-2 pattern 2
  - expect: {player 1: {told: [sighted, cell A2]}}
