name: Two fleets that give the same answers get the same shots
covers: [SOLO-3]
given:
  board: 8
  mode: solo
  volume: 0
  fleets:
    host: {Battleship: A1-A4, Submarine: B1-B3, Destroyer: C1-C3, Patrol Boat: D1-D2}
twin:
  fleets:
    host: {Battleship: H5-H8, Submarine: G6-G8, Destroyer: F6-F8, Patrol Boat: E7-E8}
steps:
  - host: fire A1 A3 A5 A7 C1
  - wait until: {host: {message: your shots}}
