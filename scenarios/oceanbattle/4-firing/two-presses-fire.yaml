name: A first press arms a cell, and a second fires at it
covers: [FIRE-1, FIRE-2, FIRE-3, FIRE-8, FIRE-9]
given:
  board: 6
  fleets:
    host:  {Submarine: A1-A3, Patrol Boat: C1-C2, Torpedo Boat: E1-F1}
    guest: {Submarine: B2-B4, Patrol Boat: D5-D6, Torpedo Boat: F3-F4}
steps:
  - host: press B2
  - expect: {host: {B2: flashing yellow}}
  - host: press B2
  - wait until: {host: {B2: firing}}
  - wait until: {guest: {message: your shots}}
  - guest: fire F6
  - wait until: {host: {message: your shots, B2: hit}}
