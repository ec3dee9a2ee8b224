"""An actuator behind a SCPI switch unit: one channel for each plunger, and one for each way of the dial."""

import re
import time
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager

from rig.bench.actuator.interface import DEFAULT_TIMEOUT, Actuator, read_time
from rig.bench.actuator.mechanism import Mechanism
from rig.bench.actuator.scpi_emulation import EmulatedSwitchUnit, Wiring
from rig.core.errors import BenchError
from rig.core.face import Face
from rig.files.node import Node
from rig.files.words import finite_number, fold, quoted
from rig.sensors.power.drivers.session import ScpiSession
from rig.sensors.power.drivers.visa import checked_address
from rig.sensors.power.tables import CommandTable, is_query
from rig.sensors.spec import read_visa

_USUAL_PORT = 5025
_MOST_KEYS = 256
_CHANNEL = re.compile(r"[0-9]{1,9}(![0-9]{1,9}){0,3}")
_RANGE = re.compile(r"([0-9]{1,9})\s*[-–:]\s*([0-9]{1,9})")
_ERROR_QUEUE = {"clear errors": ("*CLS",), "get error": (":SYST:ERR?",)}


class ScpiActuatorSpec:
    def __init__(self, entry: Node) -> None:
        optional = ["dial", "travel", "feedback", "lid", "timeout", "visa"]
        self._entry, fields = entry, entry.fields(["driver", "model", "address", "keys"], optional)
        self.emulated, self.has_lid = fold(fields["address"].text()) == "emulated", "lid" in fields
        self._address = "" if self.emulated else fields["address"].parse(lambda t: checked_address(t, _USUAL_PORT))
        self._model, self._visa = fields["model"].text().strip(), read_visa(fields.get("visa"))
        self._timeout = read_time(fields.get("timeout"), DEFAULT_TIMEOUT, 60_000)
        self._travel = read_time(fields.get("travel"), 15, 1000)
        self._keys_node = fields["keys"]
        dial = fields["dial"].fields(["clockwise", "anticlockwise"]) if "dial" in fields else {}
        self._wiring = Wiring(
            _channels(fields["keys"]),
            {1 if way == "clockwise" else -1: _channel(node) for way, node in dial.items()},
            *(_query(fields.get(name)) for name in ("feedback", "lid")),
        )
        if len(set(channels := self._wiring.channels)) < len(channels):
            raise entry.error(f"the channel {max(channels, key=channels.count)} is given twice")

    @contextmanager
    def open(self, face: Face, mechanism: Mechanism) -> Iterator[Actuator]:
        wiring = self._wiring
        if len(wiring.keys) != len(face.keys):
            raise self._keys_node.error(f"these are {len(wiring.keys)} channels, for {len(face.keys)} keys")
        if face.dial is not None and not wiring.dial:
            raise self._entry.error('this product has a dial, so the actuator needs "dial"')
        table = CommandTable(self._model, (self._model.upper(),), _USUAL_PORT, True, "\n", _ERROR_QUEUE, (), (), ())
        with ExitStack() as stack:
            address, travel = self._address, self._travel
            if self.emulated:
                address, travel = stack.enter_context(EmulatedSwitchUnit(self._model, wiring, mechanism)).address, 0
            session = stack.enter_context(closing(ScpiSession(table, address, self._timeout, self._visa)))
            yield ScpiActuator(session, face, wiring, travel)


class ScpiActuator:
    """`travel` is the seconds from a relay's switching until its plunger or motor has arrived."""

    def __init__(self, session: ScpiSession, face: Face, wiring: Wiring, travel: float) -> None:
        self._session, self._face, self._wiring, self._travel = session, face, wiring, travel
        self._closed: set[str] = set()

    def down(self, key: int) -> None:
        self._switch([self._wiring.keys[key]], f"key {self._face.keys[key].name}", close=True)

    def up(self, key: int) -> None:
        self._switch([self._wiring.keys[key]], f"key {self._face.keys[key].name}", close=False)

    def turn(self, direction: int) -> None:
        for close in (True, False):
            self._switch([self._wiring.dial[direction]], "the dial", close=close)

    def rest(self) -> None:
        self._switch(self._wiring.channels, "a key", close=False)

    def lid_closed(self) -> bool:
        return self._bit(*self._session.ask(self._wiring.lid))

    def _switch(self, channels: list[str], part: str, *, close: bool) -> None:
        session, listed = self._session, f"(@{','.join(channels)})"
        with session.lock:
            self._closed = self._closed.union(channels) if close else self._closed.difference(channels)
            _, states = session.ask(f":ROUT:{'CLOS' if close else 'OPEN'} {listed}", "*OPC?", f":ROUT:CLOS? {listed}")
            arrived = [self._bit(state) for state in states.split(",")] == [close] * len(channels)
            time.sleep(self._travel)
            if arrived and self._wiring.feedback:
                arrived = self._bit(*session.ask(self._wiring.feedback)) == bool(self._closed)
        if not arrived:
            raise BenchError(f"the actuator on {session.name} is jammed at {part}; free it, and test again")

    def _bit(self, reply: str) -> bool:
        if (value := finite_number(reply.strip())) not in (0, 1):
            raise BenchError(f"{self._session.name} answered {quoted(reply)} for 0 or 1; check the bench file")
        return bool(value)


def _channels(node: Node) -> list[str]:
    channels: list[str] = []
    for item in node.one_or_more():
        if span := _RANGE.fullmatch(item.text().strip()):
            first, last = int(span[1]), int(span[2])
            if not 0 <= last - first < _MOST_KEYS:
                raise item.error(f"a range counts upward, over at most {_MOST_KEYS} channels")
            channels += (str(number).zfill(len(span[1])) for number in range(first, last + 1))
        else:
            channels.append(_channel(item))
        if len(channels) > _MOST_KEYS:
            raise item.error(f"no product has more than {_MOST_KEYS} keys")
    return channels


def _channel(node: Node) -> str:
    if not _CHANNEL.fullmatch(typed := node.text().strip()):
        raise node.error(f"expected a channel such as 1001 or 1!2!3, but found {quoted(typed)}")
    return typed


def _query(node: Node | None) -> str:
    if node is None:
        return ""
    typed = node.text().strip()
    if not (is_query(typed) and typed.isascii() and typed.isprintable()) or ";" in typed:
        raise node.error(f"expected one SCPI query that answers 0 or 1, but found {quoted(typed)}")
    return typed if typed.startswith((":", "*")) else f":{typed}"
