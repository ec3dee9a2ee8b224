name: With Announce off only the struck cell changes, and the wreck can be hit again
covers: [RULE-5, RULE-6]
conventions: true
given:
  board: 6
  volume: 0
  rules: {one_hit_sink: on, announce_sunk: off, fire_again: on}
  fleets:
    host:  {Submarine: A1-A3, Patrol Boat: C1-C2, Torpedo Boat: E1-F1}
    guest: {Submarine: B2-B4, Patrol Boat: D5-D6, Torpedo Boat: F3-F4}
steps:
  - host: fire B2
  - expect: {host: {B2: hit, B3-B4: water}}
  - host: fire B3
  - expect: {host: {B3: hit, message: your shots}}
  - host: fire D5 F3
  - expect: {host: {message: won}}
