name: Under Salvo there is a shot for each surviving ship, all called before any result
covers: [RULE-2]
given:
  board: 6
  volume: 0
  rules: {salvo: on}
  fleets:
    host:  {Submarine: A1-A3, Patrol Boat: C1-C2, Torpedo Boat: E1-F1}
    guest: {Submarine: B2-B4, Patrol Boat: D5-D6, Torpedo Boat: F3-F4}
steps:
  - host: fire D5 D6 A1
  - guest: fire F6 F5
  - wait until: {host: {message: your shots, D5-D6: hit, A1: miss}}
