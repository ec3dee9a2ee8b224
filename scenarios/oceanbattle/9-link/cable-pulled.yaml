name: A pulled cable shows LINK LOST, and the game goes on where it stood
covers: [LINK-2]
conventions: true
given:
  board: 6
  volume: 0
  fleets:
    host:  {Submarine: A1-A3, Patrol Boat: C1-C2, Torpedo Boat: E1-F1}
    guest: {Submarine: B2-B4, Patrol Boat: D5-D6, Torpedo Boat: F3-F4}
steps:
  - link: unplug
  - host: fire B2
  - wait until: {host: {message: link lost}, guest: {message: link lost}}
  - link: plug in
  - wait until: {guest: {message: your shots, no message: link lost}, host: {no message: link lost}}
  - guest: fire F6
  - expect: {host: {message: your shots, B2: hit}}
