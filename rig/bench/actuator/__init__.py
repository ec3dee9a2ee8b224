"""A fixture that presses the keys and turns the dial, and the switch in its lid. See docs/actuator.md."""
