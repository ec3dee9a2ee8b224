"""Alembic migrations. A store applies them when it is opened."""
