"""Run by Alembic, inside the write transaction that the store has already opened."""

from alembic import context

from rig.factory.records.tables import VERSION_TABLE

context.configure(context.config.attributes["connection"], version_table=VERSION_TABLE, transactional_ddl=True)
context.run_migrations()
