"""Opens a bench's actuators, and fits them to the bench."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, suppress
from functools import partial

from rig.bench.actuator.actuated import ActuatedBench, FittedActuator
from rig.bench.actuator.interface import Actuator, ActuatorSpec
from rig.bench.actuator.lid import LidGuard, await_closing, require_closed
from rig.bench.actuator.mechanism import Mechanism
from rig.bench.actuator.spec import emulated_actuator
from rig.bench.file import BenchFile
from rig.core.bench import LACKING, Bench
from rig.core.diagnosis import Diagnosis, attempt
from rig.core.errors import BenchError, InputError
from rig.core.face import Face
from rig.sensors.board.faults import parse_faults
from rig.sensors.power.interface import Supply


class Fixture:
    """The actuators, open and at rest, with the lid closed. They are let go when `stack` is closed."""

    def __init__(self, file: BenchFile, face: Face, units: int, faults: Sequence[str], stack: ExitStack) -> None:
        own_faults = [fault for fault in parse_faults(faults, face) if fault.kind.part == "actuator"]
        specs = file.actuators[:units] or ([emulated_actuator()] if own_faults and file.emulated else [])
        if any(fault.name == "open-lid" for fault in own_faults) and specs and not specs[0].has_lid:
            raise InputError('this actuator has no "lid", so it would not notice --fault open-lid', file.path)
        self._limit, self._stack = file.uncertainty, stack
        self._fitted: list[FittedActuator] = []
        self._with_lids: list[Actuator] = []
        for unit, spec in enumerate(specs):
            mechanism = Mechanism(() if unit else own_faults)
            actuator = stack.enter_context(spec.open(face, mechanism))
            stack.callback(_let_go, actuator)
            actuator.rest()
            self._fitted.append(FittedActuator(actuator, mechanism.moves if spec.emulated else None))
            self._with_lids += [actuator] if spec.has_lid else []
        require_closed(self._with_lids)

    def fit(self, bench: Bench, supplies: Sequence[Supply]) -> Bench:
        """From now on it is the bench that closes the actuators."""
        if not self._fitted:
            return bench
        if any(each.moves is not None for each in self._fitted) and "switches" not in bench.info.capabilities:
            raise BenchError(f"an emulated actuator needs {LACKING['switches']}, which {bench.info.name} lacks")
        return ActuatedBench(bench, self._fitted, self.guard(supplies), self._limit, self._stack.pop_all())

    def guard(self, supplies: Sequence[Supply]) -> LidGuard:
        """Until it is closed, opening a lid switches these off."""
        shutdown = [*(supply.off for supply in supplies), *(each.actuator.rest for each in self._fitted)]
        return LidGuard(self._with_lids, shutdown)


def has_lid(file: BenchFile) -> bool:
    """Whether `wait_for_lid` has a lid that a person can close."""
    return any(spec.has_lid and not spec.emulated for spec in file.actuators[:1])


def wait_for_lid(file: BenchFile, face: Face, give_up: Callable[[float], bool], *, open_first: bool = False) -> bool:
    """Wait until console 1's lid is closed, as before a test. Call it only while no test has the bench open.

    `give_up` is the `wait` of a `threading.Event`: once that is set, this returns False. With `open_first`, a lid that
    is closed already must be opened first, as when the last unit is still inside. Trouble is a `BenchError`.
    """
    with file.actuators[0].open(face, Mechanism()) as actuator:
        return await_closing(actuator, give_up, open_first=open_first)


def examine_actuators(file: BenchFile, face: Face) -> Iterator[Diagnosis]:
    """For `rig doctor`. It presses nothing."""
    for number, spec in enumerate(file.actuators, 1):
        yield attempt(f"console {number} actuator", partial(_examine, spec, face))


def _examine(spec: ActuatorSpec, face: Face) -> str:
    with spec.open(face, Mechanism()) as actuator:
        actuator.rest()
        if spec.has_lid and not actuator.lid_closed():
            raise BenchError("its lid is open; close it")
    return "at rest" + ", with its lid closed" * spec.has_lid + " (emulated)" * spec.emulated


def _let_go(actuator: Actuator) -> None:
    with suppress(BenchError):  # It would hide the trouble that came first, and can change no reading.
        actuator.rest()
