name: A frame that is overtaken on the link changes nothing when it comes
covers: [LINK-1]
conventions: true
given: {board: 6, volume: 0, rules: {one_hit_sink: on}}
steps:
  - link: delay 900 ms
  - host: [press B2, push dial]
  - link: sound
  - host: [press C3, press C3]
  - wait: 3 s
  - guest: play to the end
  - wait: 2 s
  - link: delay 900 ms
  - wait: 1 s
  - link: sound
  - host: choose title
  - console 2: push dial
  - wait: 3 s
  - expect: {console 1: {message: waiting}, console 2: {message: duel}}
