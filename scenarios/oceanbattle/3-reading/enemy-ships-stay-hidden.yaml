name: Nothing shows where unfired enemy ships are
covers: [VIEW-5]
given:
  board: 6
  fleets:
    host:  {Submarine: A1-A3, Patrol Boat: C1-C2, Torpedo Boat: E1-F1}
    guest: {Submarine: B2-B4, Patrol Boat: D5-D6, Torpedo Boat: F3-F4}
twin:
  fleets: {guest: {Submarine: B2-D2, Patrol Boat: A5-A6}}
steps:
  - host: [press B3, push dial, press C2, push dial, press D5, push dial, press A6, push dial]
  - host: fire B2
  - guest: fire A1
  - host: fire E5
