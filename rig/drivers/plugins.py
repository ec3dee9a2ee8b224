"""A maker's own device on the bench, such as a supply or a camera. Its driver is found by entry point."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import AbstractContextManager, ExitStack, contextmanager, suppress
from dataclasses import dataclass
from typing import Any, ClassVar, TypeVar

from rig.core.device_thread import DeviceThread
from rig.core.errors import BenchError, InputError
from rig.files.node import Node
from rig.files.words import fold, printable, quoted

T = TypeVar("T")
Clock = Callable[[], int]  # the computer's time, in ms

_TIMEOUT, _LONGEST_TIMEOUT = 5000, 600_000  # ms
_OPENINGS = 4  # A device may take this many timeouts to open.


class DeviceDriver(ABC):
    """It is made from one entry of a bench file, whose own keys it names in `settings`, and touches nothing yet."""

    settings: ClassVar[tuple[str, ...]] = ()

    def __init__(self, entry: Node, fields: Mapping[str, Node]) -> None:
        self.entry, self.fields = entry, fields

    @abstractmethod
    def open(self, clock: Clock) -> AbstractContextManager[Any]:
        """The device, for the length of a `with` block. It dates what it takes, if anything, by `clock`."""


class GuardedDevice:
    """A plug-in's device. Whatever it raises, and a call that overruns, is the bench's trouble."""

    def __init__(self, name: str, timeout: float) -> None:
        self.name, self._timeout = name, timeout
        self.device: Any = None
        self.thread = DeviceThread(name)

    def call(
        self, what: str, job: Callable[[], T], extra_time: float = 0, if_late: Callable[[], object] | None = None
    ) -> T:
        """`what` goes in a message, after "did not"."""
        timeout = self._timeout + extra_time
        try:
            return self.thread.call(job, timeout, if_late)
        except BenchError:
            raise
        except TimeoutError as error:
            raise BenchError(
                f"{self.name} did not {what} within {timeout:.3g} s; check its power and its cable"
            ) from error
        except (Exception, SystemExit) as error:
            raise BenchError(f"{self.name} did not {what}: {_told(error)}") from error

    def nonsense(self, reply: object, wanted: str) -> BenchError:
        return BenchError(f"{self.name} gave {quoted(repr(reply))}, which is not {wanted}; check it and its driver")


@dataclass(frozen=True)
class Plugin:
    """`timeout` is the seconds that each call to the device may take."""

    name: str
    driver: DeviceDriver
    timeout: float

    @contextmanager
    def open(self, clock: Clock) -> Iterator[GuardedDevice]:
        guarded, opened = GuardedDevice(self.name, self.timeout), ExitStack()
        try:
            guarded.device = guarded.call(
                "open",
                lambda: opened.enter_context(self.driver.open(clock)),
                (_OPENINGS - 1) * self.timeout,
                if_late=opened.close,
            )
            yield guarded
        finally:
            with suppress(BenchError):  # It would hide the trouble that came first, and can change no reading.
                guarded.call("close", opened.close)
            guarded.thread.close()


def names_plugin(entry: Node) -> bool:
    return entry.is_mapping and any(fold(key.text()) == "driver" for key, _ in entry.entries())


def read_plugin(
    entry: Node, kind: str, group: str, required: Iterable[str] = (), optional: Iterable[str] = ()
) -> tuple[Plugin, dict[str, Node]]:
    """The driver that `entry` names, and all its keys. `required` and `optional` are those that the rig reads."""
    named = next(value for key, value in entry.entries() if fold(key.text()) == "driver")
    name, driver_class = _load(named, kind, group)
    fields = entry.fields(["driver", *required], ["timeout", *optional, *driver_class.settings])
    timeout = fields["timeout"].duration() if "timeout" in fields else _TIMEOUT
    if not 1 <= timeout <= _LONGEST_TIMEOUT:
        raise fields["timeout"].error(f"expected a time from 1 ms to {_LONGEST_TIMEOUT // 1000} s")
    try:
        with entry.blamed():
            driver = driver_class(entry, fields)
    except InputError:
        raise
    except Exception as error:
        missing = isinstance(error, KeyError) and error.args and error.args[0] in driver_class.settings
        cause = f"{quoted(error.args[0])} is missing" if missing else f"the driver {name} refused this: {_told(error)}"
        raise entry.error(cause) from error
    return Plugin(f"the {kind} {name}", driver, timeout / 1000), fields


def _load(named: Node, kind: str, group: str) -> tuple[str, type[DeviceDriver]]:
    from importlib.metadata import entry_points

    installed = entry_points(group=group)
    if not installed:
        raise named.error(f"no {kind} driver is installed; its package must name it in the entry point group {group}")
    name = named.choice(sorted(installed.names))
    try:
        found = installed[name].load()
    except Exception as error:
        raise BenchError(f"the {kind} driver {name} cannot be loaded ({_told(error)}); install it again") from error
    if not (isinstance(found, type) and issubclass(found, DeviceDriver)):
        raise BenchError(f"the {kind} driver {name} is not a subclass of rig.drivers.plugins.DeviceDriver")
    return name, found


def _told(error: BaseException) -> str:
    return printable(f"{type(error).__name__}: {error}"[:300])
