name: Two consoles that end their solo games with the cable out find each other once it is back
covers: [START-6]
conventions: true
given: {until: mode}
steps:
  - console 1: [choose solo, choose 6, choose one hit sink, choose start, get ready, play to the end]
  - console 2: [push dial, choose solo, choose 6, choose one hit sink, choose start, get ready, play to the end]
  - link: unplug
  - console 1: choose title
  - console 2: choose title
  - link: plug in
  - wait: 100 ms
  - console 2: push dial
  - expect: {console 1: {message: waiting}, console 2: {message: duel}}
