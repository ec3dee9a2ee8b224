name: Each console places its own way, and the first to be ready stands by
covers: [PLACE-1, PLACE-4, PLACE-7, PLACE-10]
given: {board: 6, until: placing}
steps:
  - guest: [choose manual, press A1, press A2]
  - expect: {guest: {A1-A2: pulsing white}}
  - guest: [press A3, push dial]
  - expect: {guest: {A1-A3: ship}}
  - guest: [turn dial 1, press E1, press E2, press E2, press F1, push dial]
  - expect: {guest: {E1-F1: ship, E2: water, screen: PATROL BOAT, no message: ready}}
  - guest: [place Patrol Boat C1-C2, choose ready]
  - expect: {guest: {screen: STAND BY FOR OTHER PLAYER}}
  - host: get ready
  - expect: {host: {screen: YOUR SHOTS}, guest: {screen: YOUR FLEET}}
