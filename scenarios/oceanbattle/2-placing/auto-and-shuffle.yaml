name: Auto shows a legal fleet, Shuffle another, and the battle starts with the last
covers: [PLACE-1, PLACE-2, PLACE-10]
given: {board: all, mode: solo, until: placing}
steps:
  - host: [choose auto, choose shuffle, choose shuffle, get ready]
  - wait until: {host: {message: your shots}}
