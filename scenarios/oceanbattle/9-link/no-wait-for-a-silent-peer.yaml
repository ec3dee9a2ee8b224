name: Once its peer has been silent for three seconds, a console goes on alone without asking
covers: [START-6]
conventions: true
steps:
  - link: unplug
  - wait: 3.1 s
  - console 1: press dial for 200 ms
  - wait until: {console 1: {message: solo, no message: duel}}
    takes: 0 s to 50 ms
