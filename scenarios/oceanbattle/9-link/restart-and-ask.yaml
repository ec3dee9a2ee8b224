name: A guest goes back to the title screen when its host has restarted, whatever that asks next
covers: [LINK-3]
conventions: true
given: {board: 6, volume: 0}
steps:
  - link: unplug
  - host: [power off, power on, push dial]
  - wait: 5 s
  - link: plug in
  - wait until: {guest: {message: title}}
    takes: 0 s to 200 ms
  - guest: push dial
  - expect: {guest: {message: solo, no message: duel}}
