name: A push whose frame is lost is told again at once
covers: [START-2]
conventions: true
steps:
  - wait: 10 s
  - link: unplug
  - console 1: push dial
  - wait: 150 ms
  - link: plug in
  - wait until: {console 1: {message: duel}, console 2: {message: waiting}}
    takes: 0 s to 100 ms
