"""An actuator that speaks the rig's own protocol on a serial line: one line out, and one back that repeats it."""

import threading
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from time import monotonic

from rig.bench.actuator.interface import DEFAULT_TIMEOUT, Actuator, read_time
from rig.bench.actuator.mechanism import Mechanism
from rig.bench.actuator.serial_emulation import EmulatedSerialActuator
from rig.core.errors import BenchError
from rig.core.face import Face
from rig.core.transport import Transport
from rig.drivers.serial_address import SerialAddress
from rig.drivers.serial_port import SerialTransport
from rig.files.node import Node
from rig.files.words import fold, quoted

VERSION = "1"
_LONGEST_LINE = 200
_GREETING_PAUSE = 0.25  # s; opening the port may have reset the fixture, which then misses the first lines


class SerialActuatorSpec:
    def __init__(self, entry: Node) -> None:
        fields = entry.fields(["driver"], [*SerialAddress.KEYS, "baud", "wait", "timeout", "lid"])
        self._address = SerialAddress.read(entry, fields)
        self._baud = fields["baud"].integer(9600, 20_000_000) if "baud" in fields else 115200
        self._wait = read_time(fields.get("wait"), 3000, 600_000)
        self._timeout = read_time(fields.get("timeout"), DEFAULT_TIMEOUT, 60_000)
        self.emulated = fold(self._address.port) == "emulated"
        self.has_lid = "lid" in fields and fields["lid"].boolean()

    @contextmanager
    def open(self, face: Face, mechanism: Mechanism) -> Iterator[Actuator]:
        with ExitStack() as stack:
            address = self._address
            if self.emulated:
                address = SerialAddress(stack.enter_context(closing(EmulatedSerialActuator(face, mechanism))).port)
            line = stack.enter_context(closing(SerialTransport(address, self._baud, wait=self._wait)))
            line.open()
            actuator = SerialActuator(line, f"the actuator at {self._address}", self._timeout)
            actuator.greet(face, self._wait)
            yield actuator


class SerialActuator:
    """No order is sent twice, since a detent would count twice. The echo shows that the right one was carried out."""

    def __init__(self, line: Transport, name: str, timeout: float) -> None:
        self._line, self._name, self._timeout = line, name, timeout
        self._lock = threading.Lock()
        self._received = b""
        self._face = Face(())
        self._trouble: BenchError | None = None

    def greet(self, face: Face, wait: float) -> None:
        self._face, deadline, words = face, monotonic() + max(wait, self._timeout), list[str]()
        while words[:2] != ["OK", "HELLO"]:
            if monotonic() > deadline:
                raise self._silence("HELLO", max(wait, self._timeout))
            if not words:
                self._line.send(b"\nHELLO\n")  # the first line end clears what it took for a start
            words = self._read(min(deadline, monotonic() + _GREETING_PAUSE))
        if len(words) != 5 or words[2] != VERSION or not (words[3].isdecimal() and words[4] in ("0", "1")):
            raise BenchError(f"{self._name} greets with {quoted(' '.join(words))}, not OK HELLO {VERSION} KEYS DIALS")
        if int(words[3]) != len(face.keys) or (face.dial is not None and words[4] == "0"):
            raise BenchError(
                f"{self._name} has {words[3]} plungers and {words[4]} dial motors, and this product needs "
                f"{len(face.keys)} and {int(face.dial is not None)}; is it the fixture of another product?"
            )

    def down(self, key: int) -> None:
        self._order(f"DOWN {key}", f"key {self._face.keys[key].name}")

    def up(self, key: int) -> None:
        self._order(f"UP {key}", f"key {self._face.keys[key].name}")

    def turn(self, direction: int) -> None:
        self._order(f"TURN {direction}", "the dial")

    def rest(self) -> None:
        self._order("REST", "a key")

    def lid_closed(self) -> bool:
        return self._order("LID", "the lid", ("CLOSED", "OPEN")) == "CLOSED"

    def _order(self, order: str, part: str, answers: tuple[str, ...] = ("",)) -> str:
        with self._lock:
            if self._trouble and order != "REST":  # A reply may still be on its way, to be taken for the next.
                raise self._trouble
            try:
                answer = self._exchange(order, answers)
            except BenchError as trouble:
                self._trouble = self._trouble or trouble
                raise
        if answer is None:
            raise BenchError(f"{self._name} is jammed at {part}; free it, and test again")
        return answer

    def _exchange(self, order: str, answers: tuple[str, ...]) -> str | None:
        """None for a jam."""
        self._line.send(order.encode() + b"\n")
        deadline = monotonic() + self._timeout
        while (words := self._read(deadline))[:2] == ["OK", "HELLO"]:  # it was greeted more than once
            continue
        if not words:
            raise self._silence(order, self._timeout)
        if words == f"JAM {order}".split():
            return None
        for answer in answers:
            if words == f"OK {order} {answer}".split():
                return answer
        raise BenchError(f"{self._name} answered {order} with {quoted(' '.join(words))}; check it and its cable")

    def _read(self, deadline: float) -> list[str]:
        """The words of the next line that is neither empty nor a log, or none if it does not come in time."""
        while (left := deadline - monotonic()) > 0:
            line, ended, rest = self._received.partition(b"\n")
            if not ended:
                self._received = line[-_LONGEST_LINE:] + self._line.receive(left)
                continue
            self._received = rest
            if (words := line[-_LONGEST_LINE:].decode("ascii", "replace").split()) and not words[0].startswith("#"):
                return words
        return []

    def _silence(self, order: str, seconds: float) -> BenchError:
        return BenchError(
            f"{self._name} did not answer {order} within {seconds:g} s; check its power, its cable and the baud rate"
        )
