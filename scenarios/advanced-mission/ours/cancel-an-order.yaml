product: advanced-mission
name: Cancel goes back one step of an order, and spends nothing
covers: [KEY-1]
conventions: true
given:
  mission: advanced
  fleets:
    player 1: {Carrier: A1-A5, Battleship: C1-F1, Destroyer: J12-J14, Submarine: C14-E14, Patrol Boat: H7-H8,
               Recon 1: A1, Recon 2: A5}
    player 2: {Carrier: D3-D7, Battleship: E3-E6, Destroyer: F3-F5, Submarine: G3-G5, Patrol Boat: H3-H4,
               Recon 1: D3, Recon 2: D7}
steps:
  - player 1: [press battleship, enter E4, press cancel]
  - expect: {player 1: {said: ENTER TARGET COORDINATES}}
  - player 1: [type E5, press cancel]
  - expect: {player 1: {said: ENTER TARGET COORDINATES}}
  - player 1: press cancel
  - expect: {player 1: {said: AWAITING ORDERS FROM PLAYER 1}}
  - player 1: [press carrier, press cancel]
  - expect: {player 1: {said: AWAITING ORDERS FROM PLAYER 1}}
  - player 1: [press scan, press cancel, press submarine]
  - expect: {player 1: {said: TORPEDO ARMED}}
  - player 1: [press cancel, launch tomahawk E4]
  - expect: {player 1: {said: HIT AT ECHO 4}}
