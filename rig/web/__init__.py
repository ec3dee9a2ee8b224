"""Serving a web application safely: on loopback or behind a login, and never to another site."""
