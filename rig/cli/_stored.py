"""What the commands that read stored records share. The database library is loaded only when a store is opened."""

import argparse
from typing import TYPE_CHECKING

from rig.core.errors import require_extra

if TYPE_CHECKING:
    from rig.factory.records.selection import Selection
    from rig.factory.records.store import Store


FILTERS = ("since", "until", "product", "variant", "lot", "station", "firmware")


def add_store_option(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--db", metavar="URL", help="the records: a SQLAlchemy URL or a file (reports/records.db)")


def add_filters(parser: argparse.ArgumentParser, *more: str) -> None:
    filters = parser.add_argument_group("which records")
    filters.add_argument("--since", metavar="TIME", help="such as 2026-03-01 (UTC) or 2026-03-01T06:00+08:00")
    filters.add_argument("--until", metavar="TIME", help="a bare date includes that day")
    for field in (*FILTERS[2:], *more):
        filters.add_argument(f"--{field}")


def open_store(arguments: argparse.Namespace) -> "Store":
    for module in ("sqlalchemy", "filelock"):
        require_extra(module, "factory")
    from rig.factory.records.store import Store

    return Store(arguments.db, create=False)


def selection(arguments: argparse.Namespace) -> "Selection":
    from rig.factory.records.selection import Selection

    return Selection.parse(vars(arguments))
