product: advanced-mission
name: The Tomahawk covers nine cells, once, and needs Fire twice
covers: [WEAPON-2, WEAPON-5]
conventions: true
given:
  mission: advanced
  fleets:
    player 1: {Carrier: A1-A5, Battleship: C1-F1, Destroyer: J12-J14, Submarine: C14-E14, Patrol Boat: H7-H8,
               Recon 1: A1, Recon 2: A5}
    player 2: {Carrier: D3-D7, Battleship: E3-E6, Destroyer: F3-F5, Submarine: G3-G5, Patrol Boat: H3-H4,
               Recon 1: D3, Recon 2: D7}
steps:
  - player 1: press battleship
  - expect: {player 1: {said: [TOMAHAWK MISSILE ARMED, ENTER TARGET COORDINATES]}}
  - player 1: enter E4
  - expect: {player 1: {said: TARGET CONFIRMED - FIRE WHEN READY}}
  - player 1: press fire
  - expect: {player 1: {said: [DELTA 3, DELTA 4, DELTA 5, ECHO 3, ECHO 4, ECHO 5, FOXTROT 3, FOXTROT 4, FOXTROT 5]}}
  - player 2: launch tomahawk E7
  - expect: {player 1: {heard: launch}}
  - player 1: press battleship
  - expect: {player 1: {said: MISSILE UNAVAILABLE}}
