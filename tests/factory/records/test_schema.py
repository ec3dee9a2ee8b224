"""Stores that the first release wrote, as dumps of SQLite and PostgreSQL. The dumps are never edited."""

import sqlite3
from contextlib import closing
from pathlib import Path

import psycopg
import pytest
import sqlalchemy as sa
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext

from rig.cli import main
from rig.core.errors import BenchError, InputError
from rig.factory.records import schema
from rig.factory.records.history import UnitHistory, log_repair
from rig.factory.records.record import Setup
from rig.factory.records.selection import EVERYTHING
from rig.factory.records.store import Store
from rig.factory.records.yields import repair_pareto, yield_report

FIRST = Path(__file__).parents[2] / "stored/format-1"


def dump_for(url):
    return (FIRST / f"records.{url.partition(':')[0]}.sql").read_text("utf-8")


def run_sql(url, script):
    if url.startswith("sqlite"):
        with closing(sqlite3.connect(url.removeprefix("sqlite:///"))) as connection:
            connection.executescript(script)
    else:
        with psycopg.connect(url) as connection:
            connection.execute(script)


def differences(store):
    def ours(name, kind, _):
        return kind != "table" or name in each.metadata.tables

    with store.database.reading() as connection:
        for each in (schema.RECORDS, schema.JOURNAL):
            options = {"version_table": each.version_table, "include_name": ours}
            context = MigrationContext.configure(connection, opts=options)
            assert context.get_current_revision() == each.revision
            yield from compare_metadata(context, each.metadata)


def test_a_released_store_opens_whole_and_gains_the_journal(url, capsys):
    run_sql(url, dump_for(url))
    assert main(["records", "export", "--db", url, "--verbatim", "--out", "-"]) == 0
    assert capsys.readouterr().out.splitlines() == (FIRST / "records.csv").read_text("utf-8").splitlines()
    with Store(url) as store:
        assert list(differences(store)) == []
        log_repair(store, "OLD-2", "SHIM", "")
        assert repair_pareto(store, EVERYTHING) == {"SHIM": 1}
        with pytest.raises(BenchError, match="never changed"), store.database.writing() as connection:
            connection.exec_driver_sql("DELETE FROM journal")


def test_a_new_store_is_what_the_migrations_would_make(store, tmp_path):
    assert list(differences(store)) == []
    engine = sa.create_engine(f"sqlite:///{tmp_path}/migrated.db", poolclass=sa.NullPool)
    with engine.begin() as connection:
        schema.RECORDS.migrate(connection)
    with Store(tmp_path / "migrated.db") as migrated:
        assert list(differences(migrated)) == []


def test_a_released_station_can_still_write_to_a_new_store(postgres):
    """It checks the revision, and then inserts rows as in its dump, with a record's own row last."""
    url = postgres.new_database()
    with Store(url) as store, store.database.reading() as connection:
        assert connection.exec_driver_sql("SELECT version_num FROM rig_schema").scalar_one() == "0001"
    lines = dump_for(url).splitlines()
    run_sql(url, "\n".join(line for line in lines if line.startswith("INSERT") and "rig_schema" not in line))
    with Store(url) as store:
        assert [(each.serial, each.outcome) for each in store.records()] == [("OLD-1", "PASS"), ("OLD-2", "FAIL")]


def test_a_released_store_that_cannot_take_new_tables_is_still_used(url, monkeypatch):
    def refuse(_):
        raise OSError("the disk is full")

    run_sql(url, dump_for(url))
    monkeypatch.setattr(schema, "upgrade", refuse)
    with Store(url) as store:
        assert UnitHistory.read(store, "OLD-2").verdict.outcome == "FAIL"
        assert (yield_report(store, EVERYTHING).overall.units, repair_pareto(store, EVERYTHING)) == (2, {})
        assert store.get(store.begin(Setup(serial="A1", product="p")).finish([]).id)


@pytest.mark.parametrize("table", [schema.RECORDS.version_table, schema.JOURNAL.version_table])
def test_a_newer_schema_is_refused(local, table):
    with local.database.writing() as connection:
        connection.exec_driver_sql(f"UPDATE {table} SET version_num = '0999'")
    with pytest.raises(InputError, match="newer rig"):
        Store(local.database.name)
