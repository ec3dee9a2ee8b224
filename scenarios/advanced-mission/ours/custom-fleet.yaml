product: advanced-mission
name: A ship must be straight, of its own length, and over no other
covers: [SETUP-3]
conventions: true
given: {until: fleet}
steps:
  - player 1: press 1
  - expect: {player 1: {said: [CUSTOM CONFIGURATION SELECTED, AIRCRAFT CARRIER REPORTING]}}
  - player 1: enter A1-E5
  - expect: {player 1: {said: INCORRECT COORDINATES}}
  - player 1: enter A1-A4
  - expect: {player 1: {said: INCORRECT COORDINATES}}
  - player 1: enter A1-A6
  - expect: {player 1: {said: INCORRECT COORDINATES}}
  - player 1: [press 1, press A, press 5, press A, press fire]  # the letter must come first
  - expect: {player 1: {said: INCORRECT COORDINATES}}
  - player 1: enter A5-A1  # either end may
  - expect: {player 1: {said: BATTLESHIP REPORTING}}
  - player 1: enter A3-D3
  - expect: {player 1: {said: [INCORRECT COORDINATES, BATTLESHIP REPORTING]}}
  - player 1: enter B3-E3  # ships may touch
  - expect: {player 1: {said: DESTROYER REPORTING}}
