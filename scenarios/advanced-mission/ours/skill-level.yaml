product: advanced-mission
name: One player is asked for the skill level
covers: [SETUP-2]
conventions: true
steps:
  - player 1: press 1
  - expect: {player 1: {said: [1 PLAYER MISSION SELECTED, INPUT SKILL LEVEL]}}
  - player 1: press 4
  - expect: {player 1: {said: none}}
  - player 1: press 3
  - expect: {player 1: {said: [SKILL LEVEL 3 SELECTED, INPUT GAME OPTION]}}
