"""A SCPI conversation in which a reply is never taken for the answer to another question."""

import math
import re
import threading
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress

from rig.core.errors import BenchError, InputError
from rig.files.words import finite_number, quoted
from rig.sensors.power.drivers.visa import Connection, checked_address
from rig.sensors.power.interface import LARGEST_READING, Identity, InvalidReadingError
from rig.sensors.power.tables import CommandTable, is_query

DEFAULT_TIMEOUT = 2.0

_ERROR_ENTRY = re.compile(r'([+-]?[0-9]{1,9})(?:\s*,\s*"(.*)"|[,\s]\s*([A-Za-z].*))')
_REPLY = re.compile(r'(?:".*"|[^;])+')  # one of several that are joined; an error's text may hold a semicolon
_OVERLOAD = 9.9e37


class WrongInstrumentError(BenchError):
    """Something else answers at the address, so it must be sent no command."""


class ScpiSession:
    """Safe to share between threads. After any trouble it drops the connection, and the next call makes a new one."""

    def __init__(self, model: CommandTable, address: str, timeout: float, visa: str) -> None:
        if not 0 < timeout <= 3600:
            raise InputError(f"an instrument's timeout must be above 0 s and at most 3600 s, not {timeout}")
        self._model, self._timeout, self._visa = model, timeout, visa
        self._address = checked_address(address, model.port)
        self.name = f"the {model.name} at {self._address}"
        self.lock = threading.RLock()
        self._connection: Connection | None = None
        self._closed = False
        with self._exchange("*IDN?", timeout):
            self.identity = self._connect()

    def ask(self, *commands: str, extra_time: float = 0) -> list[str]:
        """Send the commands, check the error queue, and return the reply to each one that is a query."""
        timeout = self._timeout + extra_time
        with self._exchange(commands[-1], timeout):
            if self._connection is None or not self._connection.is_open:
                self._reconnect()
            # The error queue is emptied first, so that what is in it afterwards comes from these commands.
            check = self._model.fill("get error")
            replies = self._send([*self._model.fill("clear errors"), *commands, *check], timeout)
            if check:
                self._check_error_entry(replies, commands)
            if len(replies) != sum(map(is_query, [*commands, *check])):
                raise self.nonsense(";".join(replies))
            return replies[:-1] if check else replies

    def send_unconfirmed(self, *commands: str) -> None:
        """A last resort, for an instrument that no longer answers but may still obey."""
        with self.lock, suppress(Exception), closing(self._open()) as connection:
            for command in commands:
                connection.write(command)

    def number(self, reply: str) -> float:
        value = finite_number(reply.strip().removesuffix("V").removesuffix("A"))
        if value is not None and abs(value) < LARGEST_READING:
            return value
        if value is not None and math.isclose(abs(value), _OVERLOAD):
            raise InvalidReadingError(
                f"{self.name} is overloaded; check its leads, and use a range that reaches the supply's limit"
            )
        raise InvalidReadingError(
            f"{self.name} gave {quoted(reply)}, which is no reading; check its leads, and run its self-test"
        )

    def nonsense(self, reply: str) -> BenchError:
        return BenchError(f"{self.name} answered {quoted(reply)} out of turn; close any other program that uses it")

    def close(self) -> None:
        with self.lock:
            self._closed = True
            self._disconnect()

    @contextmanager
    def _exchange(self, command: str, timeout: float) -> Iterator[None]:
        """Whatever cuts an exchange short, even Ctrl-C, leaves a reply on its way. Only a new connection loses it."""
        with self.lock:
            if self._closed:
                raise BenchError(f"{self.name} is closed; use it inside the `with` block that opens it")
            try:
                yield
            except BaseException as error:
                self._disconnect()
                if isinstance(error, BenchError) or not isinstance(error, Exception):
                    raise
                late = isinstance(error, TimeoutError)
                cause = f"did not answer {command} within {timeout:g} s" if late else f"cannot be reached ({error})"
                raise BenchError(
                    f"{self.name} {cause}; check its power, its cable and the address (its usual port is "
                    f"{self._model.port}), and close any other program that uses it"
                ) from error

    def _check_error_entry(self, replies: list[str], commands: tuple[str, ...]) -> None:
        entry = _ERROR_ENTRY.fullmatch(replies[-1]) if replies else None
        if not entry:
            raise self.nonsense(";".join(replies))
        if int(entry[1]):
            raise BenchError(
                f"{self.name} refused {quoted(';'.join(commands))} with error {entry[1]}, "
                f"{quoted(entry[2] or entry[3] or '')}; look at its display, and restore its default settings"
            )

    def _send(self, commands: list[str], timeout: float) -> list[str]:
        assert self._connection
        if self._model.joins_commands:
            return [each.strip() for each in _REPLY.findall(self._connection.query(";".join(commands), timeout))]
        replies = []
        for command in commands:
            if is_query(command):
                replies.append(self._connection.query(command, timeout))
            else:
                self._connection.write(command)
        return replies

    def _open(self) -> Connection:
        return Connection(self._address, self._timeout, self._visa, self._model.line_ending)

    def _connect(self) -> Identity:
        # Opening succeeds even where nothing listens, so only an answer shows that the instrument is there.
        self._connection = self._open()
        reply = self._connection.query("*IDN?", self._timeout)
        fields = [field.strip() for field in reply.split(",", 3)]
        if len(fields) != 4 or not reply.isprintable():
            raise BenchError(
                f"{self.name} answered *IDN? with {quoted(reply)}, which is no identity; check the address"
            )
        if fields[1].upper() not in self._model.answers_as:
            raise WrongInstrumentError(
                f"{self._address} is {quoted(reply)}, not a {self._model.name}; correct the address or the model"
            )
        return Identity(*fields)

    def _reconnect(self) -> None:
        if (found := self._connect()) != self.identity:
            raise WrongInstrumentError(
                f"{self.name} was {self.identity} and is now {found}; give it a fixed address, and start again"
            )

    def _disconnect(self) -> None:
        connection, self._connection = self._connection, None
        if connection:
            connection.close()
