product: advanced-mission
name: Sonar tells only whether anything is there, and cannot hear a cell already hit
covers: [SCAN-1]
conventions: true
given:
  mission: advanced
  fleets:
    player 1: {Carrier: A1-A5, Battleship: C1-F1, Destroyer: J12-J14, Submarine: C14-E14, Patrol Boat: H7-H8,
               Recon 1: A1, Recon 2: A5}
    player 2: {Carrier: D3-D7, Battleship: E3-E6, Destroyer: F3-F5, Submarine: G3-G5, Patrol Boat: H3-H4,
               Recon 1: D3, Recon 2: D7}
steps:
  - player 1: sonar C2
  - expect: {player 1: {said: [SONAR SYSTEM DETECTS ENEMY CRAFT, PLAYER 2]}}
  - player 2: sonar E7
  - expect: {player 1: {said: SONAR SYSTEM CONFIRMS CLEAR WATERS}}
  - player 1: fire D3
  - player 2: miss
  - player 1: sonar C2
  - expect: {player 1: {said: SONAR SYSTEM CONFIRMS CLEAR WATERS}}
