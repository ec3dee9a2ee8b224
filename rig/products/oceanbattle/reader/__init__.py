"""Turns lights, text and sound into facts. It knows no rule, and what it does not recognise is no fact and no fault."""
