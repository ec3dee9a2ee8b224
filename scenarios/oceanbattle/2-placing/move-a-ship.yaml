name: A press on a placed ship lifts it, so that it can be moved
covers: [PLACE-3]
given: {board: 6, mode: solo, until: placing}
steps:
  - host: [choose manual, place Submarine A1-A3, press A2]
  - expect: {host: {A1-A3: water, screen: SUBMARINE}}
  - host: place Submarine D4-F4
  - expect: {host: {D4-F4: ship}}
