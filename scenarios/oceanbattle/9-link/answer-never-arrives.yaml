name: A guest whose answer never arrives leaves when the other console restarts, or gives up
covers: [LINK-3]
conventions: true
steps:
  - link: unplug, from console 2
  - console 1: push dial
  - expect: {console 1: {message: title}, console 2: {message: waiting}}
  - link: unplug
  - console 1: [power off, power on]
  - link: plug in
  - wait until: {console 2: {message: title}}
    takes: 0 s to 200 ms
  - link: unplug, from console 2
  - console 1: push dial
  - expect: {console 1: {message: title}, console 2: {message: waiting}}
  - wait until: {console 1: {message: solo}, console 2: {message: title}}
    takes: 2 s to 3 s
