name: While one console plays solo, neither sends anything
covers: [START-6]
conventions: true
given: {until: mode}
steps:
  - host: choose solo
  - link: sound
  - host: [choose 6, choose start, get ready, fire B2]
  - wait: 10 s
  - console 2: turn dial 1
  - wait: 10 s
  - expect: {console 1: {sent: none}, console 2: {sent: none}}
