name: A console that looks for its peer sends about ten frames a second, and no more
covers: [LINK-2]
conventions: true
given: off
steps:
  - console 1: power on
  - wait: 10 s
  - expect: {console 1: {sent: 100 to 120 frames}}
  - console 2: power on
  - console 1: push dial
  - link: unplug
  - wait: 2 s
  - link: unplug
  - wait: 10 s
  - expect: {host: {sent: 100 to 120 frames}, guest: {sent: 100 to 120 frames}}
