name: A fired cell is refused, and costs no turn
covers: [FIRE-7]
given:
  board: 6
  volume: 0
  rules: {fire_again: on}
  fleets:
    host:  {Submarine: A1-A3, Patrol Boat: C1-C2, Torpedo Boat: E1-F1}
    guest: {Submarine: B2-B4, Patrol Boat: D5-D6, Torpedo Boat: F3-F4}
steps:
  - host: fire B2 A1
  - guest: fire F6
  - host: press A1
  - wait until: {host: {message: already fired}}
  - wait: 3 s
  - expect: {host: {A1: miss, message: your shots}}
  - host: press B2
  - wait until: {host: {message: already fired}}
  - wait: 3 s
  - expect: {host: {B2: hit, message: your shots}}
