name: Turning the dial does not cancel the aim
covers: [FIRE-6]
conventions: true
given: {mode: solo}
steps:
  - host: [press B2, turn dial 1]
  - expect: {host: {B2: flashing yellow}}
  - host: push dial
  - expect: {host: {B2: water}}
