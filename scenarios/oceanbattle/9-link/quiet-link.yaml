name: A quiet link is never called lost, and a silent one is after three seconds
covers: [LINK-2]
conventions: true
given: {board: 6, volume: 0}
steps:
  - wait: 30 s
  - host: press B2
  - link: unplug
  - wait until: {guest: {message: link lost}}
    takes: 2.85 s to 2.95 s
  - wait: 1.3 s
  - link: plug in
  - wait until: {host: {no message: link lost}, guest: {no message: link lost}}
    takes: 0 s to 100 ms
  - wait: 10 s
  - expect: {host: {no message: link lost}, guest: {no message: link lost}}
