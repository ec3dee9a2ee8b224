name: Under One-Hit Sink the whole wreck turns red, and counts as fired at
covers: [RULE-5, RULE-6]
conventions: true
given:
  board: 8
  volume: 0
  rules: {one_hit_sink: on}
  fleets:
    guest: {Battleship: A1-A4, Submarine: C1-C3, Destroyer: E1-E3, Patrol Boat: G1-G2}
steps:
  - host: fire A2
  - expect: {host: {message: you sank battleship}}
  - guest: fire H8
  - host: press A4
  - wait until: {host: {message: already fired, A1-A3: hit}}
