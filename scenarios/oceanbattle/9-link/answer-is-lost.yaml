name: A guest whose answer is lost stays the guest
covers: [START-2]
conventions: true
steps:
  - link: delay 40 ms
  - console 1: push dial
  - wait: 20 ms
  - link: unplug
  - wait: 300 ms
  - link: plug in
  - wait until: {console 1: {message: duel}, console 2: {message: waiting}}
    takes: 0 s to 100 ms
