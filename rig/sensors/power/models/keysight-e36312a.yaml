format: 1
kind: supply
name: Keysight E36312A
answers as: E36312A
joins commands: yes
channels:
  - {volts: 6, amps: 5}
  - {volts: 25, amps: 1}
  - {volts: 25, amps: 1}
commands:
  set limit: ":CURR {amps},(@{channel})"
  set volts: ":VOLT {volts},(@{channel})"
  get limit: ":CURR? (@{channel})"
  get volts: ":VOLT? (@{channel})"
  switch on: ":OUTP ON,(@{channel})"
  switch off: ":OUTP OFF,(@{channel})"
  get switch: ":OUTP? (@{channel})"
  measure volts: ":MEAS:VOLT? (@{channel})"
  measure amps: ":MEAS:CURR? (@{channel})"
