name: The computer works around its hits, and fires at no cell twice
covers: [SOLO-2, SOLO-4]
conventions: true
seed: 1
given: {board: 6, mode: solo, volume: 0, rules: {ships_can_touch: off}}
steps:
  - host: play to the end
