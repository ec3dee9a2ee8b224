name: When the other console restarts, this one returns to the title screen
covers: [LINK-3]
conventions: true
given: {board: 6, volume: 0}
steps:
  - host: [press A1, press A2, press A3, press A4, press A5, press A6, fire B2]
  - guest: [press A1, press A2, press A3, press A4, press A5, press A6, fire B2]
  - guest: [power off, power on]
  - wait until: {host: {message: title, A1-F6: dark}}
  - wait: 500 ms
  - console 2: [push dial, choose duel]
  - console 2: [power off, power on]
  - wait until: {console 1: {message: title}}
