name: A guest that is the last to be ready with the cable out begins alone, and its host follows
covers: [PLACE-10, LINK-2]
conventions: true
given: {board: 6, volume: 0, until: placing}
steps:
  - host: get ready
  - guest: [choose auto, choose ok]
  - link: unplug
  - guest: push dial
  - wait: 5 s
  - expect: {host: {message: stand by}, guest: {message: your fleet}}
  - link: plug in
  - wait until: {host: {message: your shots, no message: link lost}}
    takes: 0 s to 100 ms
  - host: fire B2
