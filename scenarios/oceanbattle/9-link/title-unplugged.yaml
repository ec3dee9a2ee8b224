name: Back to Title with the cable out reaches the guest when it is back, and either can then host
covers: [END-5]
conventions: true
given: {board: 6, volume: 0, rules: {one_hit_sink: on}}
steps:
  - host: play to the end
  - link: unplug
  - host: choose title
  - wait: 300 ms
  - link: plug in
  - wait until: {guest: {message: title}}
    takes: 0 s to 100 ms
  - console 2: [push dial, choose duel, choose 6, choose start, get ready]
  - console 1: get ready
  - console 2: play to the end
