name: A held key acts once, and does not block the others
covers: [FIRE-2, FIRE-4]
conventions: true
given: {mode: solo}
steps:
  - host: hold B2
  - wait: 1 s
  - expect: {host: {B2: flashing yellow}}
  - host: [press C3, release B2]
  - expect: {host: {B2-C3: water}}
