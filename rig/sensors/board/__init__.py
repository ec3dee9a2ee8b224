"""An emulated unit below its firmware, and the faults that it can be given."""
