product: advanced-mission
name: Two players are asked for the mission, and then each for a fleet
covers: [SETUP-1, SETUP-4]
conventions: true
given: off
steps:
  - player 1: power on
  - player 1: press 2
  - expect: {player 1: {said: none}}  # the batteries are in, but the unit is off
  - player 1: press power
  - expect: {player 1: {said: INPUT NUMBER OF PLAYERS}}
  - player 1: press 3
  - expect: {player 1: {said: none}}
  - player 1: press 2
  - expect: {player 1: {said: [2 PLAYER MISSION SELECTED, INPUT GAME OPTION]}}
  - player 1: press 5
  - expect: {player 1: {said: none}}
  - player 1: press 3
  - expect: {player 1: {said: [BONUS MISSION SELECTED, "PLAYER 1, ENTER FLEET CONFIGURATION"]}}
  - player 1: press 2
  - expect: {player 1: {said: [AIRCRAFT CARRIER FROM, PATROL BOAT FROM, "FLEET CONFIGURATION, PLAYER 2"]}}
  - player 2: press 2
  - expect: {player 1: {said: [GENERAL QUARTERS, AWAITING ORDERS FROM PLAYER 1]}}
