name: Auto shows a legal fleet, Shuffle another, and OK accepts it
covers: [PLACE-1, PLACE-2, PLACE-10]
given: {board: all, mode: solo, until: placing}
steps:
  - host: [choose auto, choose shuffle, choose shuffle, choose ok]
  - expect: {host: {message: ready}}
