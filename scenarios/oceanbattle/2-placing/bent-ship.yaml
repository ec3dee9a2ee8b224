name: A bent ship is called so, and cannot be confirmed
covers: [PLACE-5, PLACE-6, PLACE-7]
given: {board: 6, mode: solo, until: placing}
steps:
  - host: [choose manual, pick Submarine, press A1, press B1, press B2]
  - wait until: {host: {message: bent, A1-B1: pulsing white}}
  - host: push dial
  - wait until: {host: {A1-B1: pulsing white}}
