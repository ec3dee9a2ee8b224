product: advanced-mission
name: A plane moves in one turn, and scans around itself in the next
covers: [SCAN-2]
given:
  mission: advanced
  fleets:
    player 1: {Carrier: A1-A5, Battleship: C1-F1, Destroyer: J12-J14, Submarine: C14-E14, Patrol Boat: H7-H8}
    player 2: {Carrier: D3-D7, Battleship: E3-E6, Destroyer: F3-F5, Submarine: G3-G5, Patrol Boat: H3-H4}
steps:
  - player 1: fly recon-1 E6
  - expect: {player 1: {told: orders 2}}
  - player 2: fly recon-2 E7
  - player 1: survey recon-1 pattern 1
  - expect: {player 1: {told: [sighted, cell D7, orders 2]}}
  - player 2: survey recon-2 pattern 2
  - expect: {player 1: {told: nothing_sighted}}
  - player 1: survey recon-1 pattern 2
  - expect: {player 1: {told: [sighted, cell E5]}}
