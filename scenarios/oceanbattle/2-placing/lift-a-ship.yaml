# Its cells may clear or stay selected. The judge takes either.
name: A press on a placed ship lifts it
covers: [PLACE-3]
given: {board: 6, mode: solo, until: placing}
steps:
  - host: [choose manual, place Submarine A1-A3, press A2]
  - wait: 1 s
