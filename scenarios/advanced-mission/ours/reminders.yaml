product: advanced-mission
name: An idle unit repeats its prompt three times, and switches off after ten minutes
covers: [IDLE-1, IDLE-2]
conventions: true
given:
  mission: classic
  fleets:
    player 1: {Carrier: A1-A5, Battleship: C1-F1, Destroyer: J12-J14, Submarine: C14-E14, Patrol Boat: H7-H8}
    player 2: {Carrier: D3-D7, Battleship: E3-E6, Destroyer: F3-F5, Submarine: G3-G5, Patrol Boat: H3-H4}
steps:
  - player 1: press D
  - wait until: {player 1: {said: AWAITING ORDERS FROM PLAYER 1}}
    takes: 59 s to 61 s
  - wait: 3 min
  - expect: {player 1: {said: [AWAITING ORDERS, AWAITING ORDERS, AWAITING ORDERS]}}
  - wait until: {player 1: {sound: beep}}
    takes: 359 s to 361 s
  - expect: {player 1: {heard: [beep, beep, beep]}}
  - player 1: press repeat
  - expect: {player 1: {said: none}}
