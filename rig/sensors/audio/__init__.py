"""Sound, as a microphone hears it."""
