product: advanced-mission
name: A pattern must lie wholly on the grid
covers: [WEAPON-6]
conventions: true
given:
  mission: advanced
  fleets:
    player 1: {Carrier: A1-A5, Battleship: C1-F1, Destroyer: J12-J14, Submarine: C14-E14, Patrol Boat: H7-H8,
               Recon 1: A1, Recon 2: A5}
    player 2: {Carrier: D3-D7, Battleship: E3-E6, Destroyer: F3-F5, Submarine: G3-G5, Patrol Boat: H3-H4,
               Recon 1: D3, Recon 2: D7}
steps:
  - player 1: launch exocet A4 pattern 2
  - expect: {player 1: {said: [INCORRECT COORDINATES, ENTER TARGET COORDINATES]}}
  - player 1: [press cancel, launch torpedo B4 pattern 1]
  - expect: {player 1: {said: [INCORRECT COORDINATES, ENTER PATH COORDINATES]}}
  - player 1: [press cancel, launch apache E14 pattern 1]
  - expect: {player 1: {said: INCORRECT COORDINATES}}
  - player 1: enter A13
  - expect: {player 1: {said: TARGET CONFIRMED}}
