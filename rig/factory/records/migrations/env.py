"""Run by Alembic, inside the write transaction that the store has already opened."""

from alembic import context

given = context.config.attributes
context.configure(given["connection"], version_table=given["version_table"], transactional_ddl=True)
context.run_migrations()
