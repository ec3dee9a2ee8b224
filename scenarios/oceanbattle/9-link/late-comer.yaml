name: A console that is switched on later is found at once
covers: [START-6]
conventions: true
given: off
steps:
  - console 1: power on
  - wait: 20 s
  - console 2: power on
  - wait: 20 ms
  - console 1: push dial
  - expect: {console 1: {message: duel}, console 2: {message: waiting}}
