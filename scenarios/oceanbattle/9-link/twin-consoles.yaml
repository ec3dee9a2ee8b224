name: Two consoles with the same luck that are pushed together can still be paired
covers: [START-3]
conventions: true
given: off
steps:
  - console 1: power on with seed 7
  - wait: 0 ms
  - console 2: power on with seed 7
  - wait: 500 ms
  - console 1: push dial
  - wait: 0 ms
  - console 2: push dial
  - wait: 60 ms
  - console 2: push dial
  - expect: {console 1: {message: waiting}, console 2: {message: duel}}
