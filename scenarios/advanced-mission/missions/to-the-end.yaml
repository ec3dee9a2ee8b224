product: advanced-mission
name: Every mission can be played to its end
covers: [SETUP-1, SHOT-3]
given: {mission: all, placing: all}
steps:
  - player 2: play to the end
  - expect: {player 1: {told: victory}}
