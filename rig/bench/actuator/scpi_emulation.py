"""A SCPI switch unit on loopback, wired to an emulated fixture."""

from functools import partial
from typing import NamedTuple

from rig.bench.actuator.mechanism import Mechanism
from rig.sensors.power.emulation.scpi import Handler, ScpiError
from rig.sensors.power.emulation.server import Server

_AS_AN_INSTRUMENT = {
    "silent-actuator": "silent",
    "slow-actuator": "late-reply",
    "unplugged-actuator": "dropped-connection",
}


class Wiring(NamedTuple):
    """The channel of each key and of each direction of the dial, and the queries that read two inputs, if any."""

    keys: list[str]
    dial: dict[int, str]
    feedback: str = ""
    lid: str = ""

    @property
    def channels(self) -> list[str]:
        return [*self.keys, *self.dial.values()]


class EmulatedSwitchUnit(Server):
    """With a feedback input, a jam is a plunger that stays where it is. With none, it is a relay that does."""

    def __init__(self, model: str, wiring: Wiring, mechanism: Mechanism) -> None:
        self._wiring, self._mechanism = wiring, mechanism
        self._closed: set[str] = set()
        self._arrived: set[str] = set()
        handlers: dict[str, Handler] = {
            ":ROUTe:CLOSe": self._close,
            ":ROUTe:OPEN": self._open,
            ":ROUTe:CLOSe?": self._states,
        }
        for header in filter(None, (query.upper().partition(" ")[0] for query in (wiring.feedback, wiring.lid))):
            handlers[header] = partial(self._input, header)
        super().__init__(f"Emulated,{model},0,1", handlers, joins_commands=True)

    def _close(self, *listed: str) -> None:
        wiring, mechanism = self._wiring, self._mechanism
        directions = {channel: direction for direction, channel in wiring.dial.items()}
        for channel in self._channels(listed):
            turns = directions.get(channel)
            if mechanism.turn(turns) if turns else mechanism.down(wiring.keys.index(channel)):
                self._arrived.add(channel)
            if channel in self._arrived or wiring.feedback:
                self._closed.add(channel)

    def _open(self, *listed: str) -> None:
        for channel in self._channels(listed):
            self._closed.discard(channel)
            self._arrived.discard(channel)
            if channel in self._wiring.keys:
                self._mechanism.up(self._wiring.keys.index(channel))

    def _states(self, *listed: str) -> str:
        if self._mechanism.has("garbled-actuator"):
            return "+4.99870000E+00"
        return ",".join(str(int(channel in self._closed)) for channel in self._channels(listed))

    def _input(self, header: str, *parameters: str) -> str:
        is_lid = self._wiring.lid.upper().replace(" ", "") == header + ",".join(parameters).replace(" ", "")
        return str(int(self._mechanism.lid_closed if is_lid else bool(self._arrived)))

    def _channels(self, listed: tuple[str, ...]) -> list[str]:
        channels = [each.strip("(@)") for each in listed]
        if not channels or not set(channels) <= set(self._wiring.channels):
            raise ScpiError(-224)
        return channels

    def _shows(self, fault: str) -> bool:
        return any(self._mechanism.has(name) for name, its in _AS_AN_INSTRUMENT.items() if its == fault)
