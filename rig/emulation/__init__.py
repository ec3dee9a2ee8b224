"""The emulated board, its faults and its instruments."""
