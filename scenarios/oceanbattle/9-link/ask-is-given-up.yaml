name: A push that is never answered leads to solo play three seconds after the peer was last heard
covers: [START-6]
conventions: true
steps:
  - link: unplug
  - console 1: push dial
  - wait until: {console 1: {message: solo, no message: duel}}
    takes: 2.5 s to 3 s
