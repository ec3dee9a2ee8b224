# Each console has its own words for a rule, so the judge looks for them and the steps do not.
name: The placement screen lists every rule that is not at its default
covers: [PLACE-9]
given:
  rules: {salvo: on, one_hit_sink: on, announce_sunk: off}
  until: placing
steps:
  - guest: get ready
  - host: get ready
