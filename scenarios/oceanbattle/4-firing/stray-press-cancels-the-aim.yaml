name: Any other cell only cancels the aim
covers: [FIRE-4]
given:
  board: 6
  volume: 0
  fleets:
    host:  {Submarine: A1-A3, Patrol Boat: C1-C2, Torpedo Boat: E1-F1}
    guest: {Submarine: B2-B4, Patrol Boat: D5-D6, Torpedo Boat: F3-F4}
steps:
  - host: [press B2, press B3]
  - expect: {host: {B2: water, B3: water, message: your shots}}
  - host: fire A1
  - wait until: {guest: {message: your shots}}
