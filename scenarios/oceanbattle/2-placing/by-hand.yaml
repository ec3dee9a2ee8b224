name: Each console places its own way, and the first to be ready stands by
covers: [PLACE-1, PLACE-4, PLACE-7, PLACE-10]
given: {board: 6, until: placing}
steps:
  - guest: [choose manual, place Submarine A1-A3]
  - wait until: {guest: {A1-A3: ship}}
  - guest: [pick Torpedo Boat, press E2]
  - wait until: {guest: {E2: pulsing white}}
  - guest: press E2
  - wait until: {guest: {E2: water}}
  - guest: [place Torpedo Boat E1-F1, place Patrol Boat C1-C2, get ready]
  - wait until: {guest: {message: stand by}}
  - host: get ready
  - wait until: {host: {message: your shots}, guest: {message: your fleet}}
