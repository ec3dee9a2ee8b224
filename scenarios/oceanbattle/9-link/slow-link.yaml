name: On a slow link the other console follows late, but in order
covers: [LINK-1]
conventions: true
given: {board: 6, volume: 0}
steps:
  - link: delay 300 ms
  - host: [press B2, press B2]
  - wait until: {guest: {message: your shots}}
  - guest: [press C3, press C3]
  - wait until: {host: {message: your fleet, C3: firing}}
  - wait until: {host: {message: your shots}}
