"""A hardware-in-the-loop test and manufacturing rig for electronic Battleship consoles."""
