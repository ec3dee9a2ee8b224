name: The dial sets the volume on the title screen, from 0 to 10
covers: [START-8]
conventions: true
given: {mode: solo, until: title}
steps:
  - host: turn dial 11
  - expect: {host: {screen: 10}}
  - host: turn dial -11
  - expect: {host: {screen: 0}}
