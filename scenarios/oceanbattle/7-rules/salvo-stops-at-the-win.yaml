name: Shots called after the winning one are not played
covers: [RULE-4, END-2]
conventions: true
given:
  board: 6
  volume: 0
  rules: {salvo: on, one_hit_sink: on}
  fleets:
    host:  {Submarine: A1-A3, Patrol Boat: C1-C2, Torpedo Boat: E1-F1}
    guest: {Submarine: B2-B4, Patrol Boat: D5-D6, Torpedo Boat: F3-F4}
steps:
  - host: fire B2 D5 A1
  - guest: fire F6
  - host: fire F3 A2 A3
  - expect: {host: {message: won, A2-A3: water}}
