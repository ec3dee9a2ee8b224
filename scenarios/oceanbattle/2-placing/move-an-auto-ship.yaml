# The layout is the console's choice. Every ship lies on a dark square of a chessboard, so these presses find one.
name: A ship of an auto layout can be lifted too
covers: [PLACE-3]
conventions: true
given: {board: 6, mode: solo, until: placing}
steps:
  - host: choose auto
  - host: [press A1, press A3, press A5, press B2, press B4, press B6, press C1, press C3, press C5]
  - host: [press D2, press D4, press D6, press E1, press E3, press E5, press F2, press F4, press F6]
