name: On the title screen a silent peer is forgotten, and found again once it is back
covers: [START-6]
conventions: true
steps:
  - link: unplug
  - wait: 3.2 s
  - link: plug in
  - wait: 100 ms
  - console 1: push dial
  - expect: {console 1: {message: duel}}
  - console 1: [power off, power on]
  - wait: 2 s
  - link: unplug
  - wait: 3.2 s
  - console 2: push dial
  - expect: {console 2: {message: solo, no message: duel}}
  - link: plug in
  - wait: 3 s
  - expect: {console 1: {message: title}}
