name: A fired cell too only cancels the aim, and is not refused
covers: [FIRE-4]
conventions: true
given:
  board: 6
  volume: 0
  fleets:
    host:  {Submarine: A1-A3, Patrol Boat: C1-C2, Torpedo Boat: E1-F1}
    guest: {Submarine: B2-B4, Patrol Boat: D5-D6, Torpedo Boat: F3-F4}
steps:
  - host: fire A1
  - guest: fire F6
  - host: [press B2, press A1]
  - expect: {host: {B2: water, A1: miss, no message: already fired}}
