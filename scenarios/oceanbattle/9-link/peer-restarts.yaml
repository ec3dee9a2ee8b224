name: When the other console restarts, this one returns to the title screen
covers: [LINK-3]
given: {board: 6}
steps:
  - host: press B2
  - guest: [power off, power on]
  - wait until: {host: {message: title, A1-F6: dark}}
