name: An idle link carries about one frame a second each way, before and after an outage
covers: [LINK-2]
conventions: true
steps:
  - wait: 20 s
  - expect: {console 1: {sent: 20 to 24 frames}, console 2: {sent: 20 to 24 frames}}
  - console 1: push dial
  - link: sound
  - wait: 20 s
  - expect: {host: {sent: 20 to 24 frames}, guest: {sent: 20 to 24 frames}}
  - host: [choose duel, choose 6, choose start, get ready]
  - guest: get ready
  - link: unplug
  - wait: 4 s
  - link: plug in
  - wait: 20 s
  - expect: {host: {sent: 20 to 24 frames}, guest: {sent: 20 to 24 frames}}
