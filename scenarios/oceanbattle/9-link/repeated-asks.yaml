name: Asks that tie, and then arrive a second time, make no guest
covers: [START-3]
conventions: true
given: off
steps:
  - console 1: power on with seed 7
  - wait: 0 ms
  - console 2: power on with seed 7
  - link: repeat 100%, delay 20 ms
  - wait: 500 ms
  - console 1: push dial
  - wait: 0 ms
  - console 2: push dial
  - wait: 200 ms
  - console 2: push dial
  - expect: {console 1: {message: waiting}, console 2: {message: duel}}
