name: Under One-Hit Sink any hit sinks the whole ship, which turns red
covers: [RULE-5, RULE-6]
given:
  board: 8
  volume: 0
  rules: {one_hit_sink: on}
  fleets:
    guest: {Battleship: A1-A4, Submarine: C1-C3, Destroyer: E1-E3, Patrol Boat: G1-G2}
steps:
  - host: fire A2
  - expect: {host: {screen: YOU SANK THEIR BATTLESHIP}}
  - guest: fire H8
  - host: press A4
  - wait until: {host: {screen: ALREADY FIRED, A1-A3: hit}}
