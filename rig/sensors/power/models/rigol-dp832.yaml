format: 1
kind: supply
name: Rigol DP832
answers as: [DP832, DP832A]
port: 5555
channels:
  - {volts: 32, amps: 3.2}
  - {volts: 32, amps: 3.2}
  - {volts: 5.3, amps: 3.2}
commands:
  set limit: ":SOUR{channel}:CURR {amps}"
  set volts: ":SOUR{channel}:VOLT {volts}"
  get limit: ":SOUR{channel}:CURR?"
  get volts: ":SOUR{channel}:VOLT?"
  switch on: ":OUTP CH{channel},ON"
  switch off: ":OUTP CH{channel},OFF"
  get switch: ":OUTP? CH{channel}"
  measure volts: ":MEAS:VOLT? CH{channel}"
  measure amps: ":MEAS:CURR? CH{channel}"
