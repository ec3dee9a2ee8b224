name: A hit is bright red and a miss dim green
covers: [VIEW-3, VIEW-4]
given:
  board: 6
  volume: 0
  fleets:
    host:  {Submarine: A1-A3, Patrol Boat: C1-C2, Torpedo Boat: E1-F1}
    guest: {Submarine: B2-B4, Patrol Boat: D5-D6, Torpedo Boat: F3-F4}
steps:
  - host: fire B2
  - guest: fire F6
  - host: fire A1
  - guest: fire F5
  - host: fire A6
  - guest: fire F4
  - wait until: {host: {B2: hit, A1: miss, A2: water}, guest: {B2: hit, A1: miss, B3-B4: ship}}
