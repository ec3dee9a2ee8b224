name: A console whose peer plays solo offers only solo, and finds it again on the title screen
covers: [START-6]
conventions: true
given: {until: mode}
steps:
  - host: [choose solo, choose 6, choose one hit sink, choose start, get ready]
  - wait: 10 s
  - console 2: push dial
  - expect: {console 2: {message: solo, no message: duel}}
  - console 2: [power off, power on]
  - wait: 10 s
  - host: [play to the end, choose title]
  - wait: 100 ms
  - console 2: push dial
  - expect: {console 1: {message: waiting}, console 2: {message: duel}}
