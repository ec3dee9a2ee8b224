product: advanced-mission
name: The Exocet covers an X or a plus, twice
covers: [WEAPON-1, WEAPON-5]
conventions: true
given:
  mission: advanced
  fleets:
    player 1: {Carrier: A1-A5, Battleship: C1-F1, Destroyer: J12-J14, Submarine: C14-E14, Patrol Boat: H7-H8,
               Recon 1: A1, Recon 2: A5}
    player 2: {Carrier: D3-D7, Battleship: E3-E6, Destroyer: F3-F5, Submarine: G3-G5, Patrol Boat: H3-H4,
               Recon 1: D3, Recon 2: D7}
steps:
  - player 1: launch exocet E4 pattern 1
  - expect: {player 1: {said: [DELTA 3, DELTA 5, ECHO 4, FOXTROT 3, FOXTROT 5, PLAYER 2]}}
  - player 2: miss
  - player 1: launch exocet E4 pattern 2
  - expect: {player 1: {said: [DELTA 4, ECHO 3, ECHO 5, FOXTROT 4, DESTROYER SUNK]}}
  - player 2: miss
  - player 1: press carrier
  - expect: {player 1: {said: [MISSILE UNAVAILABLE, AWAITING ORDERS FROM PLAYER 1]}}
