product: advanced-mission
name: A plane moves in one turn, and scans around itself in the next
covers: [SCAN-2]
conventions: true
given:
  mission: advanced
  fleets:
    player 1: {Carrier: A1-A5, Battleship: C1-F1, Destroyer: J12-J14, Submarine: C14-E14, Patrol Boat: H7-H8,
               Recon 1: A1, Recon 2: A5}
    player 2: {Carrier: D3-D7, Battleship: E3-E6, Destroyer: F3-F5, Submarine: G3-G5, Patrol Boat: H3-H4,
               Recon 1: D3, Recon 2: D7}
steps:
  - player 1: survey recon-1 pattern 1
  - expect: {player 1: {said: [STILL ON DECK, PLAYER 1]}}
  - player 1: fly recon-1 A4
  - expect: {player 1: {said: INCORRECT COORDINATES}}
  - player 1: enter E6
  - expect: {player 1: {heard: jet, said: PLAYER 2}}
  - player 2: fly recon-2 E7
  - player 1: survey recon-1 pattern 1
  - expect: {player 1: {said: ENEMY SIGHTED - COORDINATES CONFIRMED AT DELTA 5 DELTA 7 FOXTROT 5 AWAITING}}
  - player 2: survey recon-2 pattern 2
  - expect: {player 1: {said: NO ENEMY SIGHTED}}
  - player 1: survey recon-1 pattern 2
  - expect: {player 1: {said: ENEMY SIGHTED - COORDINATES CONFIRMED AT DELTA 6 ECHO 5 AWAITING}}
