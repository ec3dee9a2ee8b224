name: News that was lost goes with the next heartbeat, and once it is overdue, ten times a second
covers: [LINK-1]
conventions: true
given: {board: 6, volume: 0}
steps:
  - wait: 5 s
  - link: unplug
  - host: press B2
  - wait: 20 ms
  - link: plug in
  - wait until: {guest: {B2: armed}}
    takes: 0 s to 1 s
  - host: push dial
  - wait: 2 s
  - link: unplug
  - host: press C3
  - wait: 1.25 s
  - link: plug in
  - wait until: {guest: {C3: armed}}
    takes: 0 s to 100 ms
  - link: unplug
  - host: push dial
  - wait: 400 ms
  - link: plug in
  - host: press D4
  - expect: {guest: {D4: armed}}
