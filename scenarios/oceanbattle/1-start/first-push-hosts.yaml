name: Both consoles show the title, and the first to be pushed is the host
covers: [START-1, START-2]
conventions: true
steps:
  - expect: {console 1: {message: title, A1-L12: dark}, console 2: {message: title}}
  - console 2: push dial
  - expect: {console 2: {message: choose mode}, console 1: {message: waiting}}
