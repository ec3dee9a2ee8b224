name: The computer plays a whole game by the rules, and works around its hits
covers: [SOLO-1, SOLO-2, SOLO-4]
seed: 1
given: {board: 6, mode: solo, volume: 0, rules: {ships_can_touch: off}}
steps:
  - host: play to the end
