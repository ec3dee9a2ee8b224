"""Scenario files as text: finding, reading and writing them. What their steps mean is for `rig.harness.script`."""
