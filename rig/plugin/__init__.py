"""The pytest plugin, which serves a user's own tests, the shipped suites and a factory's steps alike.

Every pytest run loads it, so it imports only pytest until an option or a fixture is used. PYTEST_DONT_REWRITE
"""

pytest_plugins = ("rig.plugin.hooks", "rig.plugin.fixtures")
