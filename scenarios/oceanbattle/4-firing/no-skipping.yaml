name: A push during a shot does not cut it short
covers: [FIRE-10]
given: {board: 6}
steps:
  - host: fire A1
  - guest: fire A1
  - host: [press B2, press B2, push dial]
  - wait until: {guest: {message: your shots}}
