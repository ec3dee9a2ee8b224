name: Overdue news is sent ten times a second, even to a peer that can be heard and no longer asks
covers: [LINK-1]
conventions: true
given: {board: 6, volume: 0}
steps:
  - link: unplug, from host
  - host: press B2
  - wait: 1.5 s
  - host: [push dial, press C3]
  - link: unplug, from guest
  - wait until: {guest: {C3: armed}}
    takes: 0 s to 100 ms
