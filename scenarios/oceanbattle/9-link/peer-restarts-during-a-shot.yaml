name: A console that returns to the title screen in the middle of a shot falls quiet
covers: [LINK-3]
conventions: true
given: {board: 6}
steps:
  - host: [press B2, press B2]
  - guest: [power off, power on]
  - wait until: {host: {message: title, sound: none}}
