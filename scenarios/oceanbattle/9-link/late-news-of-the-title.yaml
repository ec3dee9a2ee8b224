name: A late frame from the title screen does not part two consoles
covers: [START-2]
conventions: true
steps:
  - link: delay 900 ms
  - wait: 1 s
  - link: sound
  - console 2: push dial
  - wait: 3 s
  - expect: {console 1: {message: waiting}, console 2: {message: duel}}
