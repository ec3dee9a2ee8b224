name: The shooter sees their shots, and the other player their fleet
covers: [VIEW-1, VIEW-2, FIRE-1]
given:
  board: 6
  fleets:
    host:  {Submarine: A1-A3, Patrol Boat: C1-C2, Torpedo Boat: E1-F1}
    guest: {Submarine: B2-B4, Patrol Boat: D5-D6, Torpedo Boat: F3-F4}
steps:
  - wait until: {host: {message: your shots, A1-F6: water}, guest: {message: your fleet, B2-B4: ship}}
  - host: fire C3
  - wait until: {guest: {message: your shots, A1-F6: water}, host: {message: your fleet, A1-A3: ship}}
