name: The other player watches the aim on their fleet
covers: [VIEW-1]
conventions: true
given:
  board: 6
  fleets:
    host:  {Submarine: A1-A3, Patrol Boat: C1-C2, Torpedo Boat: E1-F1}
    guest: {Submarine: B2-B4, Patrol Boat: D5-D6, Torpedo Boat: F3-F4}
steps:
  - host: press C3
  - expect: {guest: {C3: flashing yellow}}
