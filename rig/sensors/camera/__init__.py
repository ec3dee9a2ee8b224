"""Lights and the screen, as a camera sees them."""
