product: advanced-mission
name: Each plane stands on the carrier
covers: [SETUP-5]
given: {mission: advanced, until: fleet}
steps:
  - player 1: [press 1, enter A1-A5, enter B1-B4, enter C1-C3, enter D1-D3, enter E1-E2]
  - expect: {player 1: {told: ask_plane 1}}
  - player 1: [enter B1, enter A2]
  - expect: {player 1: {told: ask_plane 2}}
  - player 1: enter A5
  - expect: {player 1: {told: ask_fleet_2}}
