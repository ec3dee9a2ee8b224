format: 1
kind: meter
name: Keysight 34461A
answers as: 34461A
joins commands: yes
amps ranges: [0.0001, 0.001, 0.01, 0.1, 1, 3]   # Its 10 A range is on another terminal.
volts ranges: [0.1, 1, 10, 100, 1000]
commands:
  measure amps: [":CONF:CURR:DC {range}", ":CURR:DC:NPLC 1", ":SAMP:COUN {samples}", ":READ?"]
  measure volts: [":CONF:VOLT:DC {range}", ":VOLT:DC:NPLC 1", ":SAMP:COUN {samples}", ":READ?"]
