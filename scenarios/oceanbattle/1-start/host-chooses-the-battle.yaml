name: Either console can host, and the game is played on the board that it chose
covers: [START-1, START-2, START-4]
steps:
  - wait until: {console 1: {message: title}}
  - wait until: {console 2: {message: title}}
  - console 2: [set up 8, get ready]
  - console 1: get ready
  - wait until: {console 2: {message: your shots}, console 1: {message: your fleet}}
