"""Connections, transactions and locks: all that differs between SQLite and PostgreSQL."""

import re
import sqlite3
import uuid
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

import sqlalchemy as sa
from filelock import FileLock, Timeout

from rig.core.errors import BenchError, InputError, require_extra
from rig.factory.records import schema

DEFAULT_FILE = Path("reports/records.db")
_PATIENCE_S = 30
_WRITE_LOCK = 0x726967  # a PostgreSQL advisory lock: "rig"
# Without these, a server that vanishes holds a connection for a quarter of an hour.
_NETWORK_LIMITS = {"connect_timeout": "10", "tcp_user_timeout": "30000", "keepalives_idle": "30"}


def parse_url(location: str | Path | None) -> sa.URL:
    """A SQLAlchemy URL, or the path of a SQLite file."""
    text = str(DEFAULT_FILE if location is None else location)
    try:
        is_url = re.match(r"[\w+]{2,}:/", text)
        url = sa.make_url(text) if is_url else sa.URL.create("sqlite", database=text)
    except (sa.exc.ArgumentError, ValueError):
        raise InputError("a database URL looks like sqlite:///records.db or postgresql://user@host/name") from None
    if url.get_backend_name() in ("postgres", "postgresql"):
        return url.set(drivername="postgresql+psycopg")
    if url.get_backend_name() != "sqlite":
        raise InputError(f"records are kept in sqlite or postgresql, not {url.get_backend_name()}")
    if not url.database or url.database == ":memory:":
        raise InputError("records must outlive the process, so name a file, as in sqlite:///records.db")
    return sa.URL.create("sqlite", database=str(Path(url.database).expanduser().resolve()))


def public_name(url: sa.URL) -> str:
    """For messages and keys: it has no password."""
    if url.drivername == "sqlite":
        return str(url.database)
    return url.set(drivername="postgresql").difference_update_query(["password"]).render_as_string()


class Database:
    """`has_journal` is false only for an older store that cannot be written to just now. It can still be read."""

    def __init__(self, location: str | Path | None, create: bool) -> None:
        url = parse_url(location)
        self.name = public_name(url)
        self.file = Path(self.name) if url.drivername == "sqlite" else None
        if self.file is None:
            require_extra("psycopg", "factory")
            # From a database in SQL_ASCII, the driver would give bytes for text unless it is told what they are.
            query = {**_NETWORK_LIMITS, **url.query, "client_encoding": "utf8"}
            self._engine = sa.create_engine(url.set(query=query), pool_pre_ping=True)
        elif self.file.is_dir() or not (create or self.file.exists()):
            raise InputError("there is no record store here", self.file)
        else:
            self._engine = self._open_sqlite(self.file)
        try:
            self.has_journal = self._migrate()
        except BaseException:
            self.close()
            raise

    def close(self) -> None:
        self._engine.dispose()

    @contextmanager
    def reading(self) -> Iterator[sa.Connection]:
        with self._translating_errors(), self._engine.connect() as connection:
            yield connection

    @contextmanager
    def writing(self) -> Iterator[sa.Connection]:
        """A transaction that is on disk when the block ends. Writers take turns, so numbers follow commit order."""
        with self._translating_errors(), self._engine.begin() as connection:
            connection.exec_driver_sql(
                "BEGIN IMMEDIATE" if self.file else f"SELECT pg_advisory_xact_lock({_WRITE_LOCK})"
            )
            yield connection

    def claim(self, run_id: str) -> ExitStack | None:
        """Lock a run until the result is closed or this process dies. None if the run is locked already."""
        with self._translating_errors(), ExitStack() as held:
            if self.file:
                path = self._locks(self.file) / run_id
                try:
                    lock = FileLock(path, thread_local=False)
                    lock.acquire(blocking=False)
                except Timeout:
                    return None
                held.callback(_remove, path)
                held.callback(lock.release)
            else:
                connection = held.enter_context(self._engine.execution_options(isolation_level="AUTOCOMMIT").connect())
                connection.detach()  # so that closing it ends the session, and with it the lock
                if not connection.scalar(sa.select(sa.func.pg_try_advisory_lock(uuid.UUID(run_id).int >> 65))):
                    return None
            return held.pop_all()

    @staticmethod
    def _locks(file: Path) -> Path:
        return file.with_name(f"{file.name}-locks")

    def _open_sqlite(self, file: Path) -> sa.Engine:
        def connect(locking: str = "NORMAL") -> sqlite3.Connection:
            connection = sqlite3.connect(file, timeout=_PATIENCE_S, isolation_level=None, check_same_thread=False)
            try:
                connection.executescript(f"PRAGMA locking_mode={locking}; PRAGMA synchronous=FULL; PRAGMA fullfsync=ON")
                if connection.execute("PRAGMA journal_mode").fetchone() != ("wal",):
                    # SQLite does not wait its turn to change the mode.
                    with FileLock(self._locks(file) / "setup", timeout=_PATIENCE_S):
                        connection.execute("PRAGMA journal_mode=WAL")
            except BaseException:
                connection.close()
                raise
            return connection

        with self._translating_errors():
            file.parent.mkdir(parents=True, exist_ok=True)
            try:
                connect().close()
            except sqlite3.DatabaseError as error:
                if error.sqlite_errorname == "SQLITE_NOTADB":
                    raise InputError("this is not a record store", file) from None
                if not error.sqlite_errorname.startswith("SQLITE_IOERR_SHM"):
                    raise
                # A full disk has no room for the log's shared index. A connection that has the file to itself needs
                # none, and with no pool it has the file for only one transaction.
                return sa.create_engine("sqlite://", creator=lambda: connect("EXCLUSIVE"), poolclass=sa.NullPool)
        return sa.create_engine("sqlite://", creator=connect, poolclass=sa.QueuePool, max_overflow=-1)

    def _migrate(self) -> bool:
        with self.reading() as connection:
            has_records = schema.RECORDS.is_current(connection, self.name)
            if schema.JOURNAL.is_current(connection, self.name) and has_records:
                return True
        try:
            with self.writing() as connection:
                schema.upgrade(connection)
        except BenchError:
            if has_records:  # the disk is full, or this user may not add tables
                return False
            raise
        return True

    @contextmanager
    def _translating_errors(self) -> Iterator[None]:
        try:
            yield
        except (sa.exc.DBAPIError, sa.exc.TimeoutError, sqlite3.Error, OSError) as error:
            cause = str(getattr(error, "orig", error)).partition("\n")[0]
            raise BenchError(f"cannot use the record store {self.name}: {cause}") from error


def _remove(path: Path) -> None:
    with suppress(OSError):
        path.unlink()
