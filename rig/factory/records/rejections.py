"""Records that a destination will not take. They are set aside, so that those behind them can go."""

from collections.abc import Iterable
from typing import NamedTuple

import sqlalchemy as sa

from rig.core.errors import BenchError
from rig.factory.records.database import Database
from rig.factory.records.rows import storable
from rig.factory.records.tables import records, rejections

_IN_LINE, _SET_ASIDE, _ASKED_FOR = "in line", "set aside", "asked for"


class RejectedError(BenchError):
    """The destination answered, and did not take a record. After `patience` tries, later ones are tried."""

    def __init__(self, message: str, patience: int) -> None:
        super().__init__(message)
        self.patience = patience


class SetAside(NamedTuple):
    record: str
    serial: str
    cause: str
    being_sent: bool


class Rejections:
    """Those of one destination, by the records' numbers."""

    def __init__(self, database: Database, destination: str) -> None:
        self._database, self._destination = database, destination
        self._mine = rejections.c.destination == destination

    def listed(self) -> list[SetAside]:
        """Oldest first."""
        if not self._database.has_journal:
            return []
        query = sa.select(records.c.id, records.c.serial, rejections.c.cause, rejections.c.state == _ASKED_FOR)
        query = query.join_from(rejections, records, records.c.number == rejections.c.number)
        query = query.where(self._mine, rejections.c.state != _IN_LINE).order_by(rejections.c.number)
        with self._database.reading() as connection:
            return [SetAside(*row) for row in connection.execute(query)]

    def ask_again(self) -> int:
        """The next delivery sends all that are set aside. It gives how many they are."""
        with self._database.writing() as connection:
            change = rejections.update().where(self._mine, rejections.c.state != _IN_LINE).values(state=_ASKED_FOR)
            return connection.execute(change).rowcount

    def asked_for(self) -> list[int]:
        if not self._database.has_journal:
            return []
        query = sa.select(rejections.c.number).where(self._mine, rejections.c.state == _ASKED_FOR)
        with self._database.reading() as connection:
            return sorted(connection.scalars(query))

    def count(self, number: int, cause: str) -> int:
        """Note one more rejection of the record that is first in line, and give how many it has had."""
        in_line = (self._mine, rejections.c.state == _IN_LINE)
        with self._database.writing() as connection:
            before = connection.scalar(sa.select(rejections.c.tries).where(*in_line, rejections.c.number == number))
            tries: int = (before or 0) + 1
            connection.execute(rejections.delete().where(*in_line))
            self._put(connection, number, _IN_LINE, cause, tries)
        return tries

    def pass_over(self, numbers: Iterable[int]) -> None:
        with self._database.writing() as connection:
            for number in numbers:
                self._put(connection, number, _ASKED_FOR)

    def set_aside(self, number: int, cause: str) -> None:
        with self._database.writing() as connection:
            self._put(connection, number, _SET_ASIDE, cause)

    def forget(self, number: int) -> None:
        with self._database.writing() as connection:
            connection.execute(rejections.delete().where(self._mine, rejections.c.number == number))

    def _put(self, connection: sa.Connection, number: int, state: str, cause: str = "", tries: int = 0) -> None:
        connection.execute(rejections.delete().where(self._mine, rejections.c.number == number))
        row = {"destination": self._destination, "number": number, "state": state, "tries": tries}
        connection.execute(rejections.insert(), row | {"cause": storable(cause)})
