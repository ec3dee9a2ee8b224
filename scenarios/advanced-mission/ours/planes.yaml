product: advanced-mission
name: Each plane stands on its own cell of the carrier
covers: [SETUP-5]
conventions: true
given: {mission: advanced, skill: 1, until: fleet}
steps:
  - player 1: [press 1, enter A1-A5, enter B1-B4, enter C1-C3, enter D1-D3, enter E1-E2]
  - expect: {player 1: {said: RECON 1 REPORTING}}
  - player 1: enter B1
  - expect: {player 1: {said: INCORRECT COORDINATES}}
  - player 1: enter A2
  - expect: {player 1: {said: RECON 2 REPORTING}}
  - player 1: enter A2
  - expect: {player 1: {said: INCORRECT COORDINATES}}
  - player 1: enter A5
  - expect: {player 1: {said: GENERAL QUARTERS}}
