name: Repeated frames never double a shot
covers: [LINK-1]
conventions: true
given: {board: 6, volume: 0, rules: {fire_again: on, one_hit_sink: on}}
steps:
  - link: repeat 100%
  - host: [press A1, press A2, press A3, push dial, press A4, press A5, press A6, push dial]
  - host: fire B2
  - wait: 2 s
  - guest: [press A1, press A2, press A3, push dial, press A4, press A5, press A6, push dial]
  - guest: fire C3
  - link: sound
  - wait: 2 s
  - host: play to the end
  - expect: {host: {message: won}, guest: {message: lost}}
