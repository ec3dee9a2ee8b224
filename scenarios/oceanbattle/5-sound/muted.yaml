name: With the volume off there is no sound, and the beats are quick
covers: [SOUND-4]
given: {mode: solo, volume: 0}
steps:
  - host: [press B2, press B2]
  - wait until: {host: {screen: YOUR FLEET}}
    takes: 0 s to 1.5 s
  - expect: {host: {heard: none}}
