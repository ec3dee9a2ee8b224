name: A lifted ship leaves water behind, and can be placed elsewhere
covers: [PLACE-3]
conventions: true
given: {board: 6, mode: solo, until: placing}
steps:
  - host: [choose manual, place Submarine A1-A3, press A2]
  - expect: {host: {A1-A3: water, message: submarine}}
  - host: place Submarine D4-F4
  - expect: {host: {D4-F4: ship}}
