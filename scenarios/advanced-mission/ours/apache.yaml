product: advanced-mission
name: The Apache covers three cells of a row or a column
covers: [WEAPON-3]
conventions: true
given:
  mission: advanced
  fleets:
    player 1: {Carrier: A1-A5, Battleship: C1-F1, Destroyer: J12-J14, Submarine: C14-E14, Patrol Boat: H7-H8,
               Recon 1: A1, Recon 2: A5}
    player 2: {Carrier: D3-D7, Battleship: E3-E6, Destroyer: F3-F5, Submarine: G3-G5, Patrol Boat: H3-H4,
               Recon 1: D3, Recon 2: D7}
steps:
  - player 1: launch apache G4 pattern 1
  - expect: {player 1: {said: [GOLF 3, GOLF 4, GOLF 5, SUBMARINE SUNK]}}
  - player 2: launch apache D14 pattern 2
  - expect: {player 1: {said: [CHARLIE 14, DELTA 14, ECHO 14, SUBMARINE SUNK]}}
