"""The pytest suites that ship with the rig."""
