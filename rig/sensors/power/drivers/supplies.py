"""Power supplies. A model is a table of commands, and one driver holds the safety rules for them all."""

from collections.abc import Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass
from typing import NamedTuple

from rig.core.errors import BenchError, InputError
from rig.core.signals import always
from rig.sensors.power.drivers.session import DEFAULT_TIMEOUT, Model, ScpiSession, WrongInstrumentError
from rig.sensors.power.interface import Output, Supply, find_model

_STATES = {"1": True, "ON": True, "0": False, "OFF": False}
_SMALLEST_LIMIT = 0.01
# A setting reads back rounded: to 10 mV and 1 mA on the coarsest model.
_VOLTS_STEP, _AMPS_STEP = 0.01, 0.001
# How far a sound supply's reading may be from its setting: a share, plus an offset.
_ACCURACY, _VOLTS_OFFSET, _AMPS_OFFSET = 0.01, 0.05, 0.01


class Rating(NamedTuple):
    volts: float
    amps: float


@dataclass(frozen=True)
class SupplyModel(Model):
    channels: tuple[Rating, ...]
    set_limit: str
    set_volts: str
    get_limit: str
    get_volts: str
    switch: str
    get_switch: str
    measure_volts: str
    measure_amps: str


SUPPLIES = {
    "rigol-dp832": SupplyModel(
        name="Rigol DP832",
        answers_as=("DP832", "DP832A"),
        port=5555,
        joins_commands=False,
        channels=(Rating(32, 3.2), Rating(32, 3.2), Rating(5.3, 3.2)),
        set_limit=":SOUR{channel}:CURR {value:.3f}",
        set_volts=":SOUR{channel}:VOLT {value:.3f}",
        get_limit=":SOUR{channel}:CURR?",
        get_volts=":SOUR{channel}:VOLT?",
        switch=":OUTP CH{channel},{value}",
        get_switch=":OUTP? CH{channel}",
        measure_volts=":MEAS:VOLT? CH{channel}",
        measure_amps=":MEAS:CURR? CH{channel}",
    ),
    "keysight-e36312a": SupplyModel(
        name="Keysight E36312A",
        answers_as=("E36312A",),
        port=5025,
        joins_commands=True,
        channels=(Rating(6, 5), Rating(25, 1), Rating(25, 1)),
        set_limit=":CURR {value:.3f},(@{channel})",
        set_volts=":VOLT {value:.3f},(@{channel})",
        get_limit=":CURR? (@{channel})",
        get_volts=":VOLT? (@{channel})",
        switch=":OUTP {value},(@{channel})",
        get_switch=":OUTP? (@{channel})",
        measure_volts=":MEAS:VOLT? (@{channel})",
        measure_amps=":MEAS:CURR? (@{channel})",
    ),
}


@contextmanager
def open_supply(model: str, address: str, channel: int = 1, timeout: float = DEFAULT_TIMEOUT) -> Iterator[Supply]:
    """One channel of a supply. Its output is off at the start of the block, and goes off on every way out."""
    found = find_model(model, SUPPLIES, "supply")
    if channel not in range(1, len(found.channels) + 1):
        raise InputError(f"the {found.name} has channels 1 to {len(found.channels)}, not {channel!r}")
    with closing(ScpiSession(found, address, timeout)) as session:
        supply = _ScpiSupply(found, session, int(channel))
        with always(supply.shut_down):
            supply.off()  # A run that was killed outright may have left it on.
            yield supply


class _ScpiSupply:
    def __init__(self, model: SupplyModel, session: ScpiSession, channel: int) -> None:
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
            settings = self._fill(model.set_limit, limit), self._fill(model.set_volts, volts)
            replies = self._session.ask(*settings, self._fill(model.get_limit), self._fill(model.get_volts))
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
        queries = self._model.measure_volts, self._model.measure_amps, self._model.get_switch
        with self._session.lock:
            *readings, state = self._session.ask(*map(self._fill, queries))
            set_volts, limit = self._volts, self._limit
        # The 0 A of an output that is off would pass any upper limit.
        if not self._is_on(state):
            raise BenchError(
                f"{self._name} is off, so it has nothing to measure; switch it on first, and check whether "
                "its protection has tripped or its output key was pressed"
            )
        volts, amps = map(self._session.number, readings)
        # From the readings, because sources disagree on which of the E36312A's status bits means constant current.
        slack = set_volts * _ACCURACY + _VOLTS_OFFSET
        sagged = volts < set_volts - slack
        limited = amps >= limit * (1 - _ACCURACY) - (_AMPS_OFFSET if sagged else 0)
        if volts > set_volts + slack or (sagged and not limited):
            raise BenchError(
                f"{self._name} is set to {set_volts:g} V but gives {volts:g} V at {amps:g} A; let it settle "
                "before a reading, and check its sense leads and that nobody turned its knobs"
            )
        return Output(volts, amps, limited)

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
                    self._session.send_unconfirmed(self._fill(self._model.switch, "OFF"))
                    raise

    def _switch(self, *, on: bool) -> None:
        word = "ON" if on else "OFF"
        (state,) = self._session.ask(self._fill(self._model.switch, word), self._fill(self._model.get_switch))
        if self._is_on(state) != on:
            raise BenchError(f"{self._name} did not switch {word.lower()}; clear its protection and its output delays")

    def _is_on(self, state: str) -> bool:
        if state not in _STATES:
            raise self._session.nonsense(state)
        return _STATES[state]

    def _fill(self, command: str, value: float | str = "") -> str:
        return command.format(channel=self._channel, value=value)
