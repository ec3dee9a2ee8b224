name: A whole volley that was fired with the cable out is shown when it is back
covers: [LINK-1, LINK-2]
conventions: true
given:
  board: 12
  volume: 0
  rules: {salvo: on}
  fleets:
    host: {Mega Carrier: E1-E6, AntiSub Cruiser: F1-F5, Battleship: G1-G4, Frigate: H1-H4, Submarine: I1-I3, Destroyer: J1-J3, Patrol Boat: K1-K2, Torpedo Boat: L11-L12}
steps:
  - link: unplug
  - host: fire A1 B2 C3 D4 E5 F6 G7 H8
  - wait: 10 s
  - link: corrupt 100%
  - wait: 20 s
  - link: sound
  - wait until: {guest: {message: your shots, no message: link lost}}
    takes: 0 s to 120 ms
  - guest: play to the end
