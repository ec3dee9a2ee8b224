name: With no other console on the link, only solo is offered
covers: [START-6]
conventions: true
given: off
steps:
  - host: [power on, push dial]
  - wait until: {host: {message: choose mode}}
  - host: [turn dial -1, push dial, choose 6, choose start, get ready]
  - expect: {host: {message: your shots}}
