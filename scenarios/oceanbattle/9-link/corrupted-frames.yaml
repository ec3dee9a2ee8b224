# Most flipped bits would do no harm even unnoticed, so this takes many shots.
name: Corrupted frames never change a shot
covers: [LINK-1]
conventions: true
seed: 1
given:
  board: 6
  volume: 0
  rules: {salvo: on}
  fleets:
    host:  {Submarine: F1-F3, Patrol Boat: F4-F5, Torpedo Boat: E6-F6}
    guest: {Submarine: F1-F3, Patrol Boat: F4-F5, Torpedo Boat: E6-F6}
steps:
  - link: corrupt 40%
  - host: fire A1 A2 A3
  - guest: fire A1 A2 A3
  - host: fire A4 A5 A6
  - guest: fire A4 A5 A6
  - host: fire B1 B2 B3
  - guest: fire B1 B2 B3
  - host: fire B4 B5 B6
  - guest: fire B4 B5 B6
  - host: fire C1 C2 C3
  - guest: fire C1 C2 C3
  - link: sound
  - wait: 2 s
  - host: play to the end
  - expect: {host: {message: won}, guest: {message: lost}}
