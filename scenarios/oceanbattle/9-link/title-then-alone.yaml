name: A host that goes back to the title screen with the cable out has no peer to wait for
covers: [START-6]
conventions: true
given: {board: 6, volume: 0, rules: {one_hit_sink: on}}
steps:
  - host: play to the end
  - link: unplug
  - host: [choose title, push dial]
  - expect: {host: {message: solo, no message: duel}}
