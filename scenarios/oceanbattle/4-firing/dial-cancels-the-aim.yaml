name: Pushing the dial cancels the aim, and turning it does not
covers: [FIRE-6]
given: {mode: solo}
steps:
  - host: [press B2, turn dial 1]
  - expect: {host: {B2: flashing yellow}}
  - host: push dial
  - expect: {host: {B2: water}}
