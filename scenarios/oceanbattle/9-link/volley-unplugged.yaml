name: A whole volley that was fired with the cable out is shown when it is back
covers: [LINK-1, LINK-2]
conventions: true
given: {board: 12, volume: 0, rules: {salvo: on}}
steps:
  - link: unplug
  - host: fire A1 B2 C3 D4 E5 F6 G7 H8
  - wait: 10 s
  - link: corrupt 100%
  - wait: 20 s
  - link: sound
  - wait until: {guest: {screen: YOUR SHOTS, no message: link lost}}
    takes: 0 s to 120 ms
  - guest: play to the end
