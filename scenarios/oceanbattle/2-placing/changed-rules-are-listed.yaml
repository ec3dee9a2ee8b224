name: The placement screen lists every rule that is not at its default
covers: [PLACE-9]
given:
  rules: {salvo: on, one_hit_sink: on, announce_sunk: off}
  until: placing
steps:
  - expect: {guest: {screen: [SALVO, ONE-HIT SINK, ANNOUNCE SHIP SUNK], not on screen: SHIPS CAN TOUCH}}
