name: The computer plays a whole game by the rules
covers: [SOLO-1]
given: {board: 6, mode: solo, volume: 0, rules: {ships_can_touch: off}}
steps:
  - host: play to the end
