name: A console whose peer has just gone waits for an answer, takes no input, and goes on alone
covers: [START-6]
conventions: true
given: off
steps:
  - console 1: power on
  - console 2: power on
  - wait: 500 ms
  - console 2: power off
  - console 1: [push dial, turn dial 1]
  - wait until: {console 1: {message: solo}}
