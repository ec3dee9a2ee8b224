name: Auto placement keeps ships apart too
covers: [PLACE-8]
conventions: true
given: {board: [6, 12], mode: solo, rules: {ships_can_touch: off}, until: placing}
steps:
  - host: [choose auto, choose shuffle, push dial, push dial, push dial, push dial, push dial, push dial]
