"""SCPI supplies. A model is a table of commands, and one driver holds the safety rules for them all."""

from collections.abc import Iterator
from contextlib import closing, contextmanager

from rig.core.errors import BenchError, InputError
from rig.core.signals import always
from rig.sensors.power.drivers.session import DEFAULT_TIMEOUT, ScpiSession, WrongInstrumentError
from rig.sensors.power.interface import Output, Supply, checked_output
from rig.sensors.power.tables import CommandTable, find_table

_STATES = {"1": True, "ON": True, "0": False, "OFF": False}
_SMALLEST_LIMIT = 0.01
# A setting reads back rounded: to 10 mV and 1 mA on the coarsest model.
_VOLTS_STEP, _AMPS_STEP = 0.01, 0.001


@contextmanager
def open_supply(
    model: str, address: str, channel: int = 1, timeout: float = DEFAULT_TIMEOUT, visa: str = "@py"
) -> Iterator[Supply]:
    """One channel of a supply. Its output is off at the start of the block, and goes off on every way out.

    `model` is a name, or the path of a YAML table. `visa` is the library, as pyvisa names it.
    """
    found = find_table(model, "supply")
    if channel not in range(1, len(found.channels) + 1):
        raise InputError(f"the {found.name} has channels 1 to {len(found.channels)}, not {channel!r}")
    with closing(ScpiSession(found, address, timeout, visa)) as session:
        supply = _ScpiSupply(found, session, int(channel))
        with always(supply.shut_down):
            supply.off()  # A run that was killed outright may have left it on.
            yield supply


class _ScpiSupply:
    def __init__(self, model: CommandTable, session: ScpiSession, channel: int) -> None:
        self.identity = session.identity
        self._model, self._session, self._channel = model, session, channel
        self._name = f"channel {channel} of {session.name}"
        self._may_be_on = True
        self._volts = self._limit = 0.0

    def on(self, volts: float, limit: float) -> None:
        model, rating = self._model, self._model.channels[self._channel - 1]
        if not (0 < volts <= rating.volts and _SMALLEST_LIMIT <= limit <= rating.amps):
            raise InputError(
                f"channel {self._channel} of the {model.name} gives up to {rating.volts:g} V with a limit of "
                f"{_SMALLEST_LIMIT:g} to {rating.amps:g} A, not {volts:g} V and {limit:g} A"
            )
        with self._session.lock:
            # A supply that refuses a limit keeps its old one, so read it back before any command can switch on.
            settings = "set limit", "set volts", "get limit", "get volts"
            replies = self._session.ask(*self._fill(*settings, amps=f"{limit:.3f}", volts=f"{volts:.3f}"))
            held_limit, held_volts = map(self._session.number, replies)
            if abs(held_limit - limit) > _AMPS_STEP or abs(held_volts - volts) > _VOLTS_STEP:
                raise BenchError(
                    f"{self._name} was set to {volts:g} V and {limit:g} A, but holds {held_volts:g} V and "
                    f"{held_limit:g} A; turn off its tracking, timer and list modes"
                )
            self._may_be_on, self._volts, self._limit = True, volts, limit
            self._switch(on=True)

    def off(self) -> None:
        with self._session.lock:
            try:
                self._insist_on_off()
            except BenchError as error:
                if not self._may_be_on:
                    raise
                raise BenchError(f"THE OUTPUT MAY STILL BE ON: switch off {self._name} by hand. {error}") from error
            self._may_be_on = False

    def read(self) -> Output:
        with self._session.lock:
            *readings, state = self._session.ask(*self._fill("measure volts", "measure amps", "get switch"))
            set_volts, limit = self._volts, self._limit
        # The 0 A of an output that is off would pass any upper limit.
        if not self._is_on(state):
            raise BenchError(
                f"{self._name} is off, so it has nothing to measure; switch it on first, and check whether "
                "its protection has tripped or its output key was pressed"
            )
        volts, amps = map(self._session.number, readings)
        return checked_output(self._name, volts, amps, set_volts, limit)

    def shut_down(self) -> None:
        """Switch off and close as one step, so that no other thread can switch on in between."""
        with self._session.lock, closing(self._session):
            self.off()

    def _insist_on_off(self) -> None:
        for last_try in (False, True):
            try:
                self._switch(on=False)
                return
            except WrongInstrumentError:
                raise
            except BenchError:
                if last_try:
                    self._session.send_unconfirmed(*self._fill("switch off"))
                    raise

    def _switch(self, *, on: bool) -> None:
        word = "on" if on else "off"
        (state,) = self._session.ask(*self._fill(f"switch {word}", "get switch"))
        if self._is_on(state) != on:
            raise BenchError(f"{self._name} did not switch {word}; clear its protection and its output delays")

    def _is_on(self, state: str) -> bool:
        if state.upper() not in _STATES:
            raise self._session.nonsense(state)
        return _STATES[state.upper()]

    def _fill(self, *entries: str, **blanks: str) -> list[str]:
        return self._model.fill("select", *entries, channel=self._channel, **blanks)
