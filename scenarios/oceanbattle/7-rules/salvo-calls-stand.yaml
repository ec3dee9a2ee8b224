name: Under Salvo a call shows solid yellow, and cannot be withdrawn
covers: [RULE-2, RULE-3, RULE-4]
conventions: true
given:
  board: 6
  volume: 0
  rules: {salvo: on}
  fleets:
    host:  {Submarine: A1-A3, Patrol Boat: C1-C2, Torpedo Boat: E1-F1}
    guest: {Submarine: B2-B4, Patrol Boat: D5-D6, Torpedo Boat: F3-F4}
steps:
  - host: [fire D5 D6, press D5, press D5]
  - expect: {host: {D5-D6: solid yellow, message: your shots}, guest: {D5-D6: solid yellow}}
  - host: fire A1
  - guest: fire F6 F5
  - expect: {host: {message: your shots, D5-D6: hit, A1: miss}}
