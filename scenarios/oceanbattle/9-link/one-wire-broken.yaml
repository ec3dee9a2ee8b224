name: With one wire broken only the deaf console says LINK LOST, and it catches up at once
covers: [LINK-1, LINK-2]
conventions: true
given: {board: 6, volume: 0}
steps:
  - link: unplug, from host
  - wait: 10 s
  - host: fire B2
  - expect: {host: {no message: link lost}, guest: {message: link lost}}
  - link: plug in
  - wait until: {guest: {message: your shots, no message: link lost}}
    takes: 0 s to 100 ms
  - link: unplug, from host
  - guest: [press C3, press C3]
  - wait until: {host: {message: your shots}}
    takes: 0 s to 1 s
