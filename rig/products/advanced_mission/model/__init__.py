"""The rules of the talking console: what each key does, and what must be heard. No I/O and no clock."""
