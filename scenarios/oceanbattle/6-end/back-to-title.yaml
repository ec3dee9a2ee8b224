name: Back to Title starts over, with another host and the default rules
covers: [END-5]
given: {board: 6, volume: 0, rules: {fire_again: on, one_hit_sink: on}}
steps:
  - console 1: [play to the end, choose title]
  - wait: 500 ms
  - expect: {console 1: {message: title}, console 2: {message: title}}
  - console 2: [push dial, choose duel, choose 6, choose start]
  - console 2: get ready
  - expect: {console 1: {message: place, not on screen: ONE-HIT SINK}}
