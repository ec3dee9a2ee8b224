name: Lost, repeated and corrupted frames never lose or double a shot
covers: [LINK-1]
given:
  board: 6
  volume: 0
  rules: {fire_again: on}
  fleets:
    host:  {Submarine: A1-A3, Patrol Boat: C1-C2, Torpedo Boat: E1-F1}
    guest: {Submarine: B2-B4, Patrol Boat: D5-D6, Torpedo Boat: F3-F4}
steps:
  - link: lose 30%
  - host: fire B2 B3
  - link: repeat 100%
  - host: fire B4 D5
  - link: corrupt 30%
  - host: fire D6 F3
  - link: sound
  - wait: 2 s
  - host: fire A1
  - expect: {guest: {screen: YOUR SHOTS}}
  - guest: fire F6
  - expect: {guest: {B2-B4: hit, D5-D6: hit, F3: hit, F4: ship, A1: miss}}
