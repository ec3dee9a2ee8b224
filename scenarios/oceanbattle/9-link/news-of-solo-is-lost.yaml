name: A guest that missed being sent away leaves once the cable is back
covers: [START-6]
conventions: true
given: {until: mode}
steps:
  - link: unplug
  - host: choose solo
  - wait: 1.5 s
  - link: plug in
  - wait until: {guest: {message: title}}
    takes: 0 s to 100 ms
