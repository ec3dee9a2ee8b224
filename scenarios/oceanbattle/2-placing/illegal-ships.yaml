name: A bent, broken, long or short ship has its own message, and cannot be confirmed
covers: [PLACE-5, PLACE-6, PLACE-7]
conventions: true
given: {board: 6, mode: solo, until: placing}
steps:
  - host: [choose manual, press A1, press B1, push dial]
  - expect: {host: {message: short, A1-B1: pulsing white}}
  - host: [press B2, push dial]
  - expect: {host: {message: bent}}
  - host: [press B2, press D1, push dial]
  - expect: {host: {message: gap}}
  - host: [press C1, push dial]
  - expect: {host: {message: long, A1-D1: pulsing white}}
  - host: [press A1, push dial]
  - expect: {host: {B1-D1: ship, message: patrol boat}}
