name: With Ships Can Touch off, not even corners may touch
covers: [PLACE-8, PLACE-9]
given: {board: 6, mode: solo, rules: {ships_can_touch: off}, until: placing}
steps:
  - host: [choose manual, place Submarine A1-A3, place Patrol Boat B4-B5]
  - wait until: {host: {A1-A3: ship, B4-B5: pulsing white}}
