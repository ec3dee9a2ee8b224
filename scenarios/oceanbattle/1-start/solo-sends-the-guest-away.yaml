name: Choosing solo sends the guest back to its title screen
covers: [START-6]
conventions: true
given: {until: mode}
steps:
  - host: choose solo
  - expect: {host: {message: choose board}, guest: {message: title}}
