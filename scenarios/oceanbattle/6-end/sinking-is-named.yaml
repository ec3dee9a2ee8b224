name: A ship sinks when all its cells are hit, and the screen names it
covers: [END-1]
given:
  board: 6
  volume: 0
  fleets:
    host:  {Submarine: A1-A3, Patrol Boat: C1-C2, Torpedo Boat: E1-F1}
    guest: {Submarine: B2-B4, Patrol Boat: D5-D6, Torpedo Boat: F3-F4}
steps:
  - host: fire D5
  - expect: {host: {no message: you sank patrol boat}}
  - guest: fire F6
  - host: [press D6, press D6]
  - wait until: {host: {message: you sank patrol boat}}
