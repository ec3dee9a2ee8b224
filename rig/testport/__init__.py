"""The test port's bytes, as docs/test-port.md gives them. No I/O."""
