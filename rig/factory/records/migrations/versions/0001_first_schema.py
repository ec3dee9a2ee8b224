"""The first schema, with the triggers that keep a record from changing."""

import sqlalchemy as sa
from alembic import op

revision = "0001"
down_revision = None

_REFUSAL = "'a stored record is never changed'"
_NUMBER = sa.BigInteger().with_variant(sa.Integer, "sqlite")
# A record's parts are inserted before its row in `records`, which seals them.
_SEALED = "SELECT 1 FROM records WHERE number = NEW.number"
_INSERT_REFUSED_IF = {
    "records": f"{_SEALED} OR id = NEW.id",
    "details": _SEALED,
    "failures": _SEALED,
    "readings": _SEALED,
    "layouts": "SELECT 1 FROM layouts WHERE layout = NEW.layout AND position = NEW.position",
}


def upgrade() -> None:
    _create(
        "records",
        {"number": _NUMBER},
        "id serial product variant kind outcome operator lot station slot plan firmware",
        started=sa.DateTime(timezone=True),
        seconds=sa.Double(),
    )
    op.create_index("records_by_id", "records", ["id"], unique=True)
    op.create_index("records_by_time", "records", ["started", "number"])
    op.create_index("records_by_unit", "records", ["serial", "product", "kind", "started", "number", "outcome"])
    _create("details", {"number": _NUMBER}, "document", trace=sa.LargeBinary())
    _create("failures", {"number": _NUMBER, "position": sa.Integer()}, "part key")
    _create("readings", {"number": _NUMBER}, "layout", packed=sa.LargeBinary())
    _create("layouts", {"layout": sa.Text(), "position": sa.Integer()}, "name unit")
    _create("runs", {"id": sa.Text()}, "document")
    _create("deliveries", {"destination": sa.Text()}, "", number=sa.BigInteger())
    protect = _protect_in_sqlite if op.get_bind().dialect.name == "sqlite" else _protect_in_postgresql
    for table, condition in _INSERT_REFUSED_IF.items():
        protect(table, condition)


def _create(table: str, keys: dict[str, object], texts: str, **others: object) -> None:
    types = keys | dict.fromkeys(texts.split(), sa.Text()) | others
    columns: list[sa.Column[object]] = [
        sa.Column(name, kind, primary_key=name in keys, nullable=False, autoincrement=False)  # type: ignore[arg-type]
        for name, kind in types.items()
    ]
    op.create_table(table, *columns)


def _protect_in_sqlite(table: str, condition: str) -> None:
    for event, when in (("update", ""), ("delete", ""), ("insert", f"WHEN EXISTS ({condition})")):
        op.execute(
            f"CREATE TRIGGER {table}_{event} BEFORE {event} ON {table} {when} "
            f"BEGIN SELECT RAISE(ABORT, {_REFUSAL}); END"
        )


def _protect_in_postgresql(table: str, condition: str) -> None:
    op.execute(
        f"CREATE FUNCTION {table}_guard() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN "
        f"IF TG_OP = 'INSERT' THEN IF NOT EXISTS ({condition}) THEN RETURN NEW; END IF; END IF; "
        f"RAISE EXCEPTION {_REFUSAL}; END $$"
    )
    for name, events, scope in (("rows", "INSERT OR UPDATE OR DELETE", "ROW"), ("all", "TRUNCATE", "STATEMENT")):
        op.execute(
            f"CREATE TRIGGER {table}_{name} BEFORE {events} ON {table} "
            f"FOR EACH {scope} EXECUTE FUNCTION {table}_guard()"
        )
