"""Bringing a database's tables up to date.

The tables come in two sets, each with a revision of its own. A rig refuses a set that is newer than it knows, and
ignores a set that it has never heard of. So a station that knows only the records goes on forwarding to a central
store to which a newer one has added the journal.
"""

import threading
from typing import NamedTuple

import sqlalchemy as sa

from rig.core.errors import InputError
from rig.factory.records import tables
from rig.factory.records.seals import INSERT_REFUSED_IF, seal

_MIGRATING = threading.Lock()  # Alembic keeps its context in a global


class Schema(NamedTuple):
    """`name` is the folder of its migrations, and `revision` the latest of them."""

    name: str
    revision: str
    version_table: str
    metadata: sa.MetaData

    def found(self, connection: sa.Connection) -> str:
        """The revision that the database is at, or nothing if it lacks these tables."""
        if not sa.inspect(connection).has_table(self.version_table):
            return ""
        return str(connection.exec_driver_sql(f"SELECT version_num FROM {self.version_table}").scalar_one())

    def is_current(self, connection: sa.Connection, store: str) -> bool:
        if (found := self.found(connection)) > self.revision:
            raise InputError(
                f"a newer rig wrote this store (schema {found}; this rig knows {self.revision}); upgrade the rig", store
            )
        return found == self.revision

    def create(self, connection: sa.Connection) -> None:
        """What all the migrations would make, without the time that Alembic takes to load."""
        self.metadata.create_all(connection, checkfirst=False)
        for table in sorted(self.metadata.tables.keys() & INSERT_REFUSED_IF):
            seal(connection, table)
        connection.exec_driver_sql(f"CREATE TABLE {self.version_table} (version_num VARCHAR(32) NOT NULL PRIMARY KEY)")
        connection.exec_driver_sql(f"INSERT INTO {self.version_table} VALUES ('{self.revision}')")

    def migrate(self, connection: sa.Connection) -> None:
        from alembic import command, config

        with _MIGRATING:
            settings = config.Config(attributes={"connection": connection, "version_table": self.version_table})
            settings.set_main_option("script_location", "rig.factory.records:migrations")
            settings.set_main_option("path_separator", "newline")
            settings.set_main_option("version_locations", f"rig.factory.records:migrations/{self.name}")
            command.upgrade(settings, "head")


RECORDS = Schema("records", "0001", "rig_schema", tables.record_tables)
JOURNAL = Schema("journal", "0001", "rig_journal_schema", tables.journal_tables)


def upgrade(connection: sa.Connection) -> None:
    """Call it inside `Database.writing`, so that of two rigs that start together only one does the work."""
    is_new = not RECORDS.found(connection)
    for schema in (RECORDS, JOURNAL):
        if is_new:
            schema.create(connection)
        elif schema.found(connection) != schema.revision:
            schema.migrate(connection)
