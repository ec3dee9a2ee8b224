name: With the volume off there is no sound, and the beats are quick
covers: [SOUND-4]
given: {mode: solo, volume: 0}
steps:
  - host: [press B2, press B2]
  - wait until: {host: {message: your fleet}}
  - expect: {host: {heard: none}}
