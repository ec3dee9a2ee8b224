"""Gives two builds the same inputs, and tells each kind of difference once. It needs no requirement to name it."""
