name: A cable that is out for under two seconds is never noticed
covers: [LINK-1]
conventions: true
given: {board: 6, volume: 0}
steps:
  - link: unplug
  - wait: 1.8 s
  - link: plug in
  - wait: 1130 ms
  - link: unplug
  - wait: 1.8 s
  - link: plug in
  - wait: 1370 ms
  - link: unplug
  - wait: 1.8 s
  - link: plug in
  - wait: 1610 ms
  - link: unplug
  - wait: 1.8 s
  - link: plug in
  - wait: 1850 ms
  - link: unplug
  - wait: 1.8 s
  - link: plug in
  - wait: 200 ms
  - host: fire B2
  - expect: {guest: {message: your shots, no message: link lost}}
