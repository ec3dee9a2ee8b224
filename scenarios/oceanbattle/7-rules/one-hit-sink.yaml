name: Under One-Hit Sink any hit sinks the whole ship
covers: [RULE-5]
given:
  board: 8
  volume: 0
  rules: {one_hit_sink: on}
  fleets:
    guest: {Battleship: A1-A4, Submarine: C1-C3, Destroyer: E1-E3, Patrol Boat: G1-G2}
steps:
  - host: [press A2, press A2]
  - wait until: {host: {message: you sank battleship}}
  - wait until: {guest: {message: your shots}}
