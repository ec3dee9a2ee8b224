product: advanced-mission
name: A torpedo runs from an edge, and stops at its first target
covers: [WEAPON-4]
given:
  mission: advanced
  fleets:
    player 1: {Carrier: A1-A5, Battleship: C1-F1, Destroyer: J12-J14, Submarine: C14-E14, Patrol Boat: H7-H8}
    player 2: {Carrier: D3-D7, Battleship: E3-E6, Destroyer: F3-F5, Submarine: G3-G5, Patrol Boat: H3-H4}
steps:
  - player 1: launch torpedo A4 pattern 1
  - expect: {player 1: {told: torpedo_hit D4}}
  - player 2: launch torpedo B7 pattern 2
  - expect: {player 1: {told: incorrect}}
  - player 2: [enter A14, press fire]
  - expect: {player 1: {told: torpedo_hit A5}}
  - player 1: fire E4
  - expect: {player 1: {told: hit E4}}
