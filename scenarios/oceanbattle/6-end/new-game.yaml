name: New Game keeps the rules, and places fresh fleets
covers: [END-4]
given: {board: 6, volume: 0, rules: {fire_again: on, one_hit_sink: on}}
steps:
  - host: [play to the end, choose new game, get ready]
  - guest: get ready
  - wait until: {host: {message: your shots, A1-F6: water}}
