"""HTTP: serving a web application on loopback or behind a login, and asking a factory's own server."""
