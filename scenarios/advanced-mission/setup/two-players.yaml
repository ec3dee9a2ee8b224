product: advanced-mission
name: Two players are asked for the mission, and then for a fleet
covers: [SETUP-1]
given: {until: players}
steps:
  - player 1: press 2
  - expect: {player 1: {told: [players_selected 2, ask_mission]}}
  - player 1: press 3
  - expect: {player 1: {told: [mission_selected bonus, ask_fleet_1]}}
