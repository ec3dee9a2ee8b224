product: advanced-mission
name: A ship must be straight, of its own length, and over no other
covers: [SETUP-3]
given: {until: fleet}
steps:
  - player 1: press 1
  - expect: {player 1: {told: [custom_selected, ask_carrier 1]}}
  - player 1: enter A1-E5
  - expect: {player 1: {told: incorrect}}
  - player 1: enter A1-A4
  - expect: {player 1: {told: incorrect}}
  - player 1: enter A5-A1  # either end may come first
  - expect: {player 1: {told: ask_ship battleship}}
  - player 1: enter A3-D3
  - expect: {player 1: {told: incorrect}}
  - player 1: enter B3-E3  # ships may touch
  - expect: {player 1: {told: ask_ship destroyer}}
