"""A hardware-in-the-loop test and manufacturing rig for electronic Battleship consoles."""

from rig import _aliases

_aliases.install()
