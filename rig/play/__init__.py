"""The emulated consoles in a browser, with the oracle judging as a person plays."""
