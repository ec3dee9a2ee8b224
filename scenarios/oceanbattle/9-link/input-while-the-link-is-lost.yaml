name: While the link is lost, a console takes no input
covers: [LINK-2]
conventions: true
given: {board: 6, volume: 0}
steps:
  - link: unplug
  - wait until: {host: {message: link lost}}
  - wait: 1 s
  - host: [press B2, press B2]
  - expect: {host: {B2: water}}
  - link: plug in
  - wait until: {host: {no message: link lost}}
  - host: press B2
  - expect: {host: {B2: flashing yellow}}
