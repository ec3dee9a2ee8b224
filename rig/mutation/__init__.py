"""Small changes to the firmware's C, and how many of them the rig catches."""
