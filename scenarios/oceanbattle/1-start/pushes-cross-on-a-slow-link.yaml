name: Pushes that cross on a slow link give exactly one host
covers: [START-3]
conventions: true
steps:
  - link: delay 400 ms
  - console 1: push dial
  - wait: 250 ms
  - console 2: push dial
  - wait: 3 s
