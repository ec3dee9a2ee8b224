name: With Salvo on, Fire Again is off and greyed out
covers: [START-5]
conventions: true
given: {mode: solo, until: rules}
steps:
  - host: [choose fire again, choose salvo, choose fire again, choose start]
  - expect: {host: {message: salvo, no message: fire again}}
