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
  - expect: {host: {not on screen: PATROL BOAT}}
  - guest: fire F6
  - host: fire D6
  - expect: {host: {screen: YOU SANK THEIR PATROL BOAT}, guest: {screen: PATROL BOAT}}
