name: Pushes at the same instant give exactly one host
covers: [START-3]
conventions: true
steps:
  - console 1: push dial
  - wait: 0 ms
  - console 2: push dial
  - wait: 1 s
