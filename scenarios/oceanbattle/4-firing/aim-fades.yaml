name: The aim fades after about five seconds
covers: [FIRE-5]
given: {mode: solo}
steps:
  - host: press B2
  - wait until: {host: {B2: flashing yellow}}
  - wait until: {host: {B2: water}}
    takes: 4 s to 6 s
  - host: press B2
  - expect: {host: {B2: flashing yellow}}
