name: When the volumes differ, the shooter sets the pace for both
covers: [SOUND-5]
conventions: true
given:
  board: 6
  volume: {host: 0, guest: 8}
  fleets:
    host:  {Submarine: A1-A3, Patrol Boat: C1-C2, Torpedo Boat: E1-F1}
    guest: {Submarine: B2-B4, Patrol Boat: D5-D6, Torpedo Boat: F3-F4}
steps:
  - host: fire B2
  - expect: {host: {heard: none}, guest: {sound: none}}
  - guest: fire A1
  - expect: {host: {heard: none}, guest: {heard: [launch, explosion]}}
