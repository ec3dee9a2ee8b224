name: A console that has restarted does not act on news that was meant for it before
covers: [LINK-3]
conventions: true
given: {board: 6, until: rules}
steps:
  - link: unplug
  - host: choose start
  - guest: [power off, power on]
  - link: plug in
  - wait: 2 s
  - expect: {console 1: {message: title}, console 2: {message: title, A1-F6: dark}}
