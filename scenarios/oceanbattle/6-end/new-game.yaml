name: New Game keeps the rules, and places fresh fleets
covers: [END-4]
given: {board: 6, volume: 0, rules: {fire_again: on, one_hit_sink: on}}
steps:
  - host: play to the end
  - guest: push dial
  - expect: {guest: {message: lost}}
  - host: choose new game
  - expect: {guest: {A1-F6: water, screen: [FIRE AGAIN, ONE-HIT SINK]}}
  - host: get ready
  - guest: get ready
  - expect: {host: {screen: YOUR SHOTS, A1-F6: water}}
