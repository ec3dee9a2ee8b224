"""The first schema, with the triggers that keep a record from changing."""

import sqlalchemy as sa
from alembic import op

from rig.factory.records.seals import seal

revision = "0001"
down_revision = None

_NUMBER = sa.BigInteger().with_variant(sa.Integer, "sqlite")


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
    for table in ("records", "details", "failures", "readings", "layouts"):
        seal(op.get_bind(), table)


def _create(table: str, keys: dict[str, object], texts: str, **others: object) -> None:
    types = keys | dict.fromkeys(texts.split(), sa.Text()) | others
    columns: list[sa.Column[object]] = [
        sa.Column(name, kind, primary_key=name in keys, nullable=False, autoincrement=False)  # type: ignore[arg-type]
        for name, kind in types.items()
    ]
    op.create_table(table, *columns)
