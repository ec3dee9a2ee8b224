name: A console that knows its peer to be busy goes on alone without asking
covers: [START-6]
conventions: true
given: {until: mode}
steps:
  - host: choose solo
  - link: unplug
  - console 2: press dial for 200 ms
  - wait until: {console 2: {message: solo, no message: duel}}
    takes: 0 s to 50 ms
