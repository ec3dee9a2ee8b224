format: 1
blink: software
units:
  - driver: process
  - driver: process
