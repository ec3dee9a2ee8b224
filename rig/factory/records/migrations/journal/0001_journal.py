"""The journal, the records that were made in this store, and those that a destination rejects."""

import sqlalchemy as sa
from alembic import op

from rig.factory.records.seals import seal

revision = "0001"
down_revision = None

_NUMBER = sa.BigInteger().with_variant(sa.Integer, "sqlite")


def upgrade() -> None:
    texts = ("id", "kind", "serial", "product", "record", "station", "slot", "person", "code", "note")
    op.create_table(
        "journal",
        sa.Column("number", _NUMBER, primary_key=True, autoincrement=False),
        *(sa.Column(name, sa.Text, nullable=False) for name in texts),
        sa.Column("time", sa.DateTime(timezone=True), nullable=False),
    )
    op.create_index("journal_by_id", "journal", ["id"], unique=True)
    op.create_index("journal_by_unit", "journal", ["serial"])
    seal(op.get_bind(), "journal")
    op.create_table("own_records", sa.Column("number", _NUMBER, primary_key=True, autoincrement=False))
    op.create_table(
        "rejections",
        sa.Column("destination", sa.Text, primary_key=True),
        sa.Column("number", sa.BigInteger, primary_key=True, autoincrement=False),
        sa.Column("state", sa.Text, nullable=False),
        sa.Column("cause", sa.Text, nullable=False),
        sa.Column("tries", sa.Integer, nullable=False),
    )
