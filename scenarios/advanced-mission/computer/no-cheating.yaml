product: advanced-mission
name: The computer aims alike at two fleets, until their answers differ
covers: [SKILL-1]
given:
  mission: [classic, advanced]
  skill: all
  fleets:
    player 1: {Carrier: A1-A5, Battleship: B1-B4, Destroyer: C1-C3, Submarine: D1-D3, Patrol Boat: E1-E2}
twin:
  fleets:
    player 1: {Carrier: J10-J14, Battleship: I11-I14, Destroyer: H12-H14, Submarine: G12-G14, Patrol Boat: F13-F14}
steps:
  - player 1: [fire A1, fire A2, fire A3, fire A4, fire A5, fire A6, fire A7, fire A8]
