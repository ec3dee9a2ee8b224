name: Under Fire Again each hit earns another shot, a sinking too
covers: [RULE-1]
given:
  board: 6
  volume: 0
  rules: {fire_again: on}
  fleets:
    host:  {Submarine: A1-A3, Patrol Boat: C1-C2, Torpedo Boat: E1-F1}
    guest: {Submarine: B2-B4, Patrol Boat: D5-D6, Torpedo Boat: F3-F4}
steps:
  - host: fire D5 D6
  - wait until: {host: {message: your shots, D5-D6: hit}}
  - host: fire A1
  - wait until: {guest: {message: your shots}}
