name: A long game loses nothing on a link that loses, repeats and corrupts
covers: [LINK-1]
conventions: true
seed: 2
given:
  board: 12
  volume: 0
  rules: {salvo: on}
  fleets:
    host: {Mega Carrier: E1-E6, AntiSub Cruiser: F1-F5, Battleship: G1-G4, Frigate: H1-H4, Submarine: I1-I3, Destroyer: J1-J3, Patrol Boat: K1-K2, Torpedo Boat: L11-L12}
    guest: {Mega Carrier: E1-E6, AntiSub Cruiser: F1-F5, Battleship: G1-G4, Frigate: H1-H4, Submarine: I1-I3, Destroyer: J1-J3, Patrol Boat: K1-K2, Torpedo Boat: L11-L12}
steps:
  - link: lose 10%, repeat 30%, corrupt 10%
  - host: fire A1 A2 A3 A4 A5 A6 A7 A8
  - wait: 2 s
  - guest: fire A1 A2 A3 A4 A5 A6 A7 A8
  - wait: 2 s
  - host: fire B1 B2 B3 B4 B5 B6 B7 B8
  - wait: 2 s
  - guest: fire B1 B2 B3 B4 B5 B6 B7 B8
  - wait: 2 s
  - host: fire C1 C2 C3 C4 C5 C6 C7 C8
  - wait: 2 s
  - guest: fire C1 C2 C3 C4 C5 C6 C7 C8
  - wait: 2 s
  - host: fire D1 D2 D3 D4 D5 D6 D7 D8
  - wait: 2 s
  - guest: fire D1 D2 D3 D4 D5 D6 D7 D8
  - wait: 2 s
  - link: sound
  - wait: 2 s
  - host: play to the end
  - expect: {host: {message: won}, guest: {message: lost}}
