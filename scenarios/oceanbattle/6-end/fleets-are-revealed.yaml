name: The last sinking ends the game, and both fleets are revealed
covers: [END-2, END-3]
given:
  board: 6
  volume: 0
  rules: {fire_again: on}
  fleets:
    host:  {Submarine: A1-A3, Patrol Boat: C1-C2, Torpedo Boat: E1-F1}
    guest: {Submarine: B2-B4, Patrol Boat: D5-D6, Torpedo Boat: F3-F4}
steps:
  - host: [fire B2 B3 B4 D5 D6 F3, play to the end]
  - wait: 10 s
