name: Frames that are cut short count as silence, and do not harm the first whole one
covers: [LINK-1, LINK-2]
conventions: true
given: {board: 6, volume: 0}
steps:
  - link: truncate 100%
  - host: fire B2
  - wait until: {host: {message: link lost}, guest: {message: link lost}}
    takes: 1 s to 3 s
  - wait: 2 s
  - link: sound
  - wait until: {guest: {message: your shots, no message: link lost}}
    takes: 0 s to 100 ms
