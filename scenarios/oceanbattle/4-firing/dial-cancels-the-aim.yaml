name: Pushing the dial cancels the aim
covers: [FIRE-6]
given: {mode: solo}
steps:
  - host: press B2
  - expect: {host: {B2: flashing yellow}}
  - host: push dial
  - expect: {host: {B2: water}}
