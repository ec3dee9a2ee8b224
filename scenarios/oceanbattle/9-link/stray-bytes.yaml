name: Stray bytes between frames, however many, harm and delay no frame
covers: [LINK-1]
conventions: true
given: {board: 6, volume: 0, rules: {one_hit_sink: on}}
steps:
  - link: noise 100%
  - wait: 30 s
  - host: press B2
  - expect: {guest: {B2: armed}}
  - host: press B2
  - wait until: {guest: {message: your shots}}
    takes: 0 s to 1 s
  - guest: play to the end
