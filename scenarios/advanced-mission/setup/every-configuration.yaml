product: advanced-mission
name: Every configuration can be played to its end
covers: [SETUP-1, SHOT-3]
given: {mission: all, mode: all, skill: all, placing: auto}
steps:
  - player 1: play to the end
  - expect: {player 1: {said: FLEET DESTROYED}}
