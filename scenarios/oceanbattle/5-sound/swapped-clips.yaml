name: With a launch of 10 s and an explosion of 5 s, the animations last as long
covers: [SOUND-1, SOUND-3]
given:
  board: 6
  fleets:
    host:  {Submarine: A1-A3, Patrol Boat: C1-C2, Torpedo Boat: E1-F1}
    guest: {Submarine: B2-B4, Patrol Boat: D5-D6, Torpedo Boat: F3-F4}
steps:
  - guest: [install launch 10 s, install hit 5 s]
  - host: [install launch 10 s, install hit 5 s, press B2, press B2]
  - wait until: {host: {B2: firing}}
  - wait until: {host: {B2: exploding}}
    takes: 10 s ± 0.2 s
  - wait until: {guest: {message: your shots}}
    takes: 4.8 s to 15 s
