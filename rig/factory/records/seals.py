"""The triggers by which the database itself refuses to change what is stored."""

import sqlalchemy as sa

_REFUSAL = "'a stored record is never changed'"
# A record's parts are inserted before its row in `records`, which seals them.
_SEALED = "SELECT 1 FROM records WHERE number = NEW.number"
INSERT_REFUSED_IF = {
    "records": f"{_SEALED} OR id = NEW.id",
    "details": _SEALED,
    "failures": _SEALED,
    "readings": _SEALED,
    "layouts": "SELECT 1 FROM layouts WHERE layout = NEW.layout AND position = NEW.position",
    "journal": "SELECT 1 FROM journal WHERE number = NEW.number OR id = NEW.id",
}


def seal(connection: sa.Connection, table: str) -> None:
    statements = _for_sqlite if connection.dialect.name == "sqlite" else _for_postgresql
    for statement in statements(table, INSERT_REFUSED_IF[table]):
        connection.exec_driver_sql(statement)


def _for_sqlite(table: str, condition: str) -> list[str]:
    return [
        f"CREATE TRIGGER {table}_{event} BEFORE {event} ON {table} {when} BEGIN SELECT RAISE(ABORT, {_REFUSAL}); END"
        for event, when in (("update", ""), ("delete", ""), ("insert", f"WHEN EXISTS ({condition})"))
    ]


def _for_postgresql(table: str, condition: str) -> list[str]:
    function = (
        f"CREATE FUNCTION {table}_guard() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN "
        f"IF TG_OP = 'INSERT' THEN IF NOT EXISTS ({condition}) THEN RETURN NEW; END IF; END IF; "
        f"RAISE EXCEPTION {_REFUSAL}; END $$"
    )
    triggers = [
        f"CREATE TRIGGER {table}_{name} BEFORE {events} ON {table} FOR EACH {scope} EXECUTE FUNCTION {table}_guard()"
        for name, events, scope in (("rows", "INSERT OR UPDATE OR DELETE", "ROW"), ("all", "TRUNCATE", "STATEMENT"))
    ]
    return [function, *triggers]
