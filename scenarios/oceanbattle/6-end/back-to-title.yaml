name: Back to Title starts over, with another host
covers: [END-5]
given: {board: 6, volume: 0, rules: {fire_again: on, one_hit_sink: on}}
steps:
  - console 1: [play to the end, choose title]
  - wait until: {console 1: {message: title}}
  - wait until: {console 2: {message: title}}
  - console 2: [set up 6, get ready]
  - console 1: get ready
  - wait until: {console 2: {message: your shots}}
