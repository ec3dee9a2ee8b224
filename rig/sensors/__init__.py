"""What senses a unit: camera, audio and power, each with its driver, analysis and emulation."""
