name: A console that restarts out of a solo game is found at once by one on the title screen
covers: [START-6]
conventions: true
given: {until: mode}
steps:
  - wait: 1 min
  - host: choose solo
  - console 1: [power off, power on]
  - wait: 100 ms
  - console 2: push dial
  - expect: {console 1: {message: waiting}, console 2: {message: duel}}
