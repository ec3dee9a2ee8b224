name: Only the host chooses the board and the rules
covers: [START-4, START-6]
conventions: true
given: {until: mode}
steps:
  - guest: [turn dial 1, push dial, press A1]
  - expect: {guest: {message: waiting}, host: {message: choose mode}}
  - host: [choose duel, choose 8, choose start]
  - expect: {guest: {message: place, A1-H8: water, I1-L12: dark}}
