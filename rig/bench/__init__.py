"""Opens what a bench file names."""

from collections.abc import Callable, Mapping, Sequence
from contextlib import ExitStack
from pathlib import Path
from types import MappingProxyType

from rig.bench.file import BenchFile, read_bench
from rig.bench.virtual import VirtualBench
from rig.core.bench import Bench
from rig.core.errors import BenchError
from rig.core.face import Face
from rig.core.transport import Transport, UnitDiedError
from rig.drivers.driver import Driver, Site
from rig.drivers.port import Port
from rig.testport.replies import Greeting

FirstPort = Callable[[Driver, Site, str], Port]


class WrongProductError(BenchError):
    """A unit runs the firmware of another product."""


def open_bench(
    name: str,
    product: str,
    face: Face,
    units: int,
    *,
    firmware: Path | None = None,
    faults: Sequence[str] = (),
    seed: int = 0,
    clips: Mapping[str, int] = MappingProxyType({}),
    inspecting: bool = False,
    retest: int = 0,
    first_port: FirstPort | None = None,
) -> Bench:
    """The first `units` units of a bench file, or all that it has. `name` is its path, or that of a shipped one.

    A microphone listens for `clips`. `inspecting` leaves the sensors to the factory's inspection. Each
    `retest` of an emulated unit has other noise. `first_port` makes console 1's port, once its supply is on.
    """
    file = read_bench(name)

    def open_units(first_cable: Callable[[Transport], Transport]) -> Bench:
        drivers = file.drivers[:units]
        site = Site(product, firmware, wired=len(drivers) > 1 and not file.tunnel)
        ports = [first_port(drivers[0], site, "console 1") if first_port else drivers[0].port(site, "console 1")]
        ports += [driver.port(site, f"console {number}") for number, driver in enumerate(drivers[1:], 2)]
        ports[0].transport = first_cable(ports[0].transport)
        with ExitStack() as undo:
            for port in ports:
                undo.callback(port.transport.close)
                port.transport.open()
            for port in ports:
                check_greeting(port.name, greet(port), product, face)
            emulated = any(driver.emulated for driver in drivers)
            bench = _on_its_clock(file, ports, emulated=emulated, inspecting=inspecting)
            undo.pop_all()
        if not file.software_blink:
            return bench
        from rig.bench.blinking import BlinkingBench

        return BlinkingBench(bench)

    if file.sensors is None and not (file.actuators or faults or inspecting):
        return open_units(lambda transport: transport)
    from rig.bench.actuator.fixture import Fixture
    from rig.sensors.attach import attach

    with ExitStack() as unless_fitted:
        fixture = Fixture(file, face, units, faults, unless_fitted)  # first: no power goes on under an open lid
        return attach(
            open_units,
            file.sensors,
            face=face,
            emulated=file.emulated,
            faults=faults,
            seed=seed,
            clips=clips,
            inspecting=inspecting,
            fit=fixture.fit,
            retest=retest,
        )


def prepare(
    name: str,
    product: str,
    firmware: Path | None = None,
    *,
    face: Face | None = None,
    faults: Sequence[str] = (),
    inspecting: bool = False,
) -> BenchFile:
    """Read the file and build what it needs, once, before several processes open it. It starts nothing.

    Given the product's face, it also refuses a mistake in the sensors or the faults.
    """
    file = read_bench(name)
    if face and (file.sensors is not None or faults):
        from rig.sensors.attach import validate

        validate(file.sensors, face=face, emulated=file.emulated, faults=faults, inspecting=inspecting)
    for driver in file.drivers:
        driver.prepare(Site(product, firmware))
    return file


def greet(port: Port) -> Greeting:
    try:
        return port.hello()
    except UnitDiedError as death:  # before its firmware was started, so the fault is in the port or the board
        raise BenchError(f"{port.name} stopped before it answered HELLO: {death}") from None


def check_greeting(name: str, greeting: Greeting, product: str, face: Face) -> None:
    if greeting.product != product:
        raise WrongProductError(
            f"{name} runs {greeting.product}, not {product}; pass --product {greeting.product}, or load other firmware"
        )
    if (greeting.keys, greeting.lights) != (len(face.keys), face.lights):
        raise BenchError(
            f"{name} reports {greeting.keys} keys and {greeting.lights} lights, "
            f"but {product} has {len(face.keys)} and {face.lights}; mend key_count and light_count in its firmware"
        )


def _on_its_clock(file: BenchFile, ports: Sequence[Port], *, emulated: bool, inspecting: bool) -> Bench:
    if file.virtual:
        return VirtualBench(file.name, ports, emulated=emulated)
    from rig.bench.realtime.choice import open_real_time

    return open_real_time(file, ports, emulated=emulated, inspecting=inspecting)
