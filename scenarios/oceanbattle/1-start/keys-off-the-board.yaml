name: A small board sits at the top left, and the keys outside it do nothing
covers: [START-7]
conventions: true
given: {board: [6, 8, 10], mode: solo}
steps:
  - expect: {host: {A1-F6: water, K1-L12: dark, A11-L12: dark}}
  - host: [press B2, press outside L12]
  - expect: {host: {B2: flashing yellow, L12: dark}}
