name: In play there is one frame for each piece of news, beside the heartbeats, even if answers are slow
covers: [LINK-1]
conventions: true
given: {board: 6, volume: 0}
steps:
  - link: delay 150 ms
  - host: press A1
  - wait: 1.5 s
  - host: push dial
  - wait: 1.5 s
  - host: press B2
  - wait: 1.5 s
  - host: push dial
  - wait: 1.5 s
  - host: press C3
  - wait: 1.5 s
  - host: push dial
  - wait: 1.5 s
  - host: press D4
  - wait: 1.5 s
  - host: push dial
  - wait: 1.5 s
  # Eight pieces of news in twelve seconds.
  - expect: {host: {sent: at most 22 frames}, guest: {sent: at most 18 frames}}
  - link: sound
  - wait: 2 s
  - link: sound
  - host: [press A1, push dial, press A2, push dial, press A3, push dial, press A4, push dial]
  - expect: {host: {sent: 8 to 10 frames}, guest: {sent: at most 2 frames}}
