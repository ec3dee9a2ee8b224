name: Input during a shot or out of turn is dropped, not queued
covers: [FIRE-10]
conventions: true
given: {board: 6}
steps:
  - guest: [press A1, press A1]
  - host: [press B2, press B2, push dial, press C3]
  - guest: press D4
  - wait until: {guest: {message: your shots}}
  - expect: {guest: {A1-F6: water}}
