name: A console that asks a peer which has gone on alone is told so at once
covers: [START-6]
conventions: true
steps:
  - link: unplug, from console 1
  - wait: 3.2 s
  - link: unplug
  - console 2: push dial
  - console 1: push dial
  - wait: 300 ms
  - link: plug in
  - wait until: {console 1: {message: solo, no message: duel}}
    takes: 1 ms to 100 ms
