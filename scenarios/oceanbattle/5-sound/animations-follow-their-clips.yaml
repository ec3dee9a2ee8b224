name: The firing sound ends before the result shows, and a hit blinks for the explosion
covers: [SOUND-1, SOUND-2]
given:
  board: 6
  fleets:
    host:  {Submarine: A1-A3, Patrol Boat: C1-C2, Torpedo Boat: E1-F1}
    guest: {Submarine: B2-B4, Patrol Boat: D5-D6, Torpedo Boat: F3-F4}
steps:
  - host: [press B2, press B2]
  - wait until: {host: {B2: firing, sound: launch}}
  - wait until: {host: {B2: exploding, sound: hit}}
  - wait until: {guest: {message: your shots}}
  - guest: [press F6, press F6]
  - wait until: {guest: {sound: launch}}
  - wait until: {guest: {F6: miss}}
