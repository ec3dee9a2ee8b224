# Two consoles as processes on this machine, on a virtual clock. docs/benches.md gives the format.
format: 1
clock: virtual
units:
  - driver: process
  - driver: process
