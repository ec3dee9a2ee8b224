name: The reveal shows their fleet first, and then the two in turn
covers: [END-2, END-3]
conventions: true
given:
  board: 6
  volume: 0
  rules: {fire_again: on}
  fleets:
    host:  {Submarine: A1-A3, Patrol Boat: C1-C2, Torpedo Boat: E1-F1}
    guest: {Submarine: B2-B4, Patrol Boat: D5-D6, Torpedo Boat: F3-F4}
steps:
  - host: fire B2 B3 B4 D5 D6 F3 F4
  - expect: {host: {message: [won, their fleet], B2-B4: hit}, guest: {message: lost, A1-A3: unfound}}
  - wait until: {guest: {message: your fleet}}
  - expect: {host: {A1-A3: ship}, guest: {B2-B4: hit}}
  - wait until: {guest: {message: their fleet}}
