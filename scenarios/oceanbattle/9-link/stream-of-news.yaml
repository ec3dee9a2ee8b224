name: A steady stream of news that is being acknowledged is never taken for overdue
covers: [LINK-1]
conventions: true
given: {board: 6, volume: 0}
steps:
  - link: delay 100 ms
  - host: [press A1, push dial, press A2, push dial, press A3, push dial, press A4, push dial]
  - host: [press B1, push dial, press B2, push dial, press B3, push dial, press B4, push dial]
  - host: [press C1, push dial, press C2, push dial, press C3, push dial, press C4, push dial]
  - host: [press D1, push dial, press D2, push dial, press D3, push dial, press D4, push dial]
  # 32 pieces of news in a little over three seconds.
  - expect: {host: {sent: 32 to 38 frames}, guest: {sent: at most 6 frames}}
