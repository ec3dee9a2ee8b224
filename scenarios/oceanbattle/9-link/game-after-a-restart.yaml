name: After either console restarts in a long game, they pair at once and play another
covers: [LINK-3]
conventions: true
given: {board: 6, volume: 0}
steps:
  - wait: 5 min
  - link: unplug
  - host: [press B2, push dial, press B3]
  - host: [power off, power on]
  - link: plug in
  - wait until: {guest: {message: title}}
    takes: 0 s to 200 ms
  - console 2: [push dial, choose duel, choose 6, choose start, get ready]
  - console 1: get ready
  - console 2: fire B2
  - console 1: [power off, power on]
  - wait until: {console 2: {message: title}}
    takes: 0 s to 50 ms
  - console 1: [push dial, choose duel, choose 6, choose start, get ready]
  - console 2: get ready
  - console 1: play to the end
