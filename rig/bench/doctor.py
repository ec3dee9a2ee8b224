"""Checks each part of a bench in turn, from the tools on this machine to the units' clocks."""

import time
from collections.abc import Generator, Iterator, Sequence
from contextlib import ExitStack
from functools import partial
from pathlib import Path
from statistics import median

from rig.bench import check_greeting, greet
from rig.bench.file import BenchFile
from rig.bench.power import switch_on
from rig.bench.realtime.base import COMPUTER
from rig.bench.realtime.choice import open_real_time
from rig.bench.realtime.clock import UnitClock
from rig.bench.realtime.forecast import forecast
from rig.core.diagnosis import Diagnosis, attempt
from rig.core.errors import BenchError, RigError
from rig.core.face import Face
from rig.core.transport import UnitDiedError
from rig.drivers.driver import Site
from rig.drivers.port import Port
from rig.testport.conformance import check_conformance
from rig.testport.replies import Greeting

_CLOCK_RUN = 2000  # ms
_MOST_DRIFT = 0.01  # a beat of 5 s would be 50 ms out
_LINK_DEADLINE = 3.0
_NAP = 0.01


def examine(
    file: BenchFile, product: str, face: Face, units: int, firmware: Path | None = None, *, conformance: bool = False
) -> Iterator[Diagnosis]:
    """A part that fails hides those that depend on it."""
    drivers = file.drivers[:units]
    site = Site(product, firmware, wired=len(drivers) > 1 and not file.tunnel)
    sensors: list[Diagnosis] = []
    if file.sensors is not None:
        from rig.sensors.attach import checks

        yield from (sensors := list(checks(file.sensors, face, emulated=file.emulated)))
    if file.actuators:
        from rig.bench.actuator.fixture import examine_actuators

        yield from (actuators := list(examine_actuators(file, face)))
        if not all(check.ok for check in actuators):  # no power goes on under a lid that may be open
            return
    with ExitStack() as stack:
        if all(check.ok for check in sensors if check.part.endswith(("supply", "meter"))):
            switch_on(file, face, stack)
        yield from (tools := list(dict.fromkeys(check for driver in drivers for check in driver.checks(site))))
        if not all(check.ok for check in tools):
            return
        ports = [driver.port(site, f"console {number}") for number, driver in enumerate(drivers, 1)]
        opened = []
        for port in ports:
            stack.callback(port.transport.close)
            if (check := attempt(f"{port.name}: port", partial(_open, port))).ok:
                opened.append(port)
            yield check
        greetings = []
        for port in opened:
            greeting = yield from _examine_unit(file, port, product, face, linked=len(ports) > 1)
            greetings.append(greeting)
        if len(greetings) == len(ports) and all(greetings) and not file.virtual:
            has_link = site.wired and all(each and "test" in each.features for each in greetings)
            yield from _examine_together(file, ports, face, has_link=has_link)
        if conformance:
            for port in opened[: 1 if len({each and each.build for each in greetings}) == 1 else None]:
                for check in check_conformance(port.transport, real_time=True):
                    yield check._replace(part=f"{port.name}: {check.part}")


def _open(port: Port) -> str:
    port.transport.open()
    return "open"


def _examine_unit(
    file: BenchFile, port: Port, product: str, face: Face, *, linked: bool
) -> Generator[Diagnosis, None, Greeting | None]:
    try:
        greeting = greet(port)
        yield Diagnosis(f"{port.name}: handshake", True, f"protocol version {greeting.version}, build {greeting.build}")
        check_greeting(port.name, greeting, product, face)
    except RigError as error:
        yield Diagnosis(f"{port.name}: greeting", False, str(error))
        return None
    needed = {"virtual" if file.virtual else "real"} | ({"tunnel"} if linked and file.tunnel else set())
    if lacking := sorted(needed - greeting.features):
        mend = 'add that to the board\'s features, or change "clock" or "link" in the bench file'
        yield Diagnosis(f"{port.name}: features", False, f"it lacks {' and '.join(lacking)}", mend)
        return None
    yield Diagnosis(f"{port.name}: features", True, ", ".join(sorted(greeting.features)))
    if not file.virtual:
        try:
            yield from (checks := list(_clock(port)))
        except (BenchError, UnitDiedError) as error:
            yield Diagnosis(f"{port.name}: clock", False, str(error))
            return None
        if not all(check.ok for check in checks):
            return None
    return greeting


def _examine_together(file: BenchFile, ports: Sequence[Port], face: Face, *, has_link: bool) -> Iterator[Diagnosis]:
    if has_link:
        yield (link := attempt("link", partial(_link, ports)))
        if not link.ok:
            return
    bench = open_real_time(file, ports, emulated=any(driver.emulated for driver in file.drivers[: len(ports)]))
    yield forecast(bench, COMPUTER, len(face.keys) - 1)


def _clock(port: Port) -> Iterator[Diagnosis]:
    clock, samples, retries = UnitClock(), list[tuple[float, int, float]](), port.retries
    port.status(b"BOOT 1 real wire game")
    while not samples or samples[-1][0] < samples[0][2] + _CLOCK_RUN:
        sent = 1000 * time.perf_counter()
        now, _, events, more = port.first_part(b"DO 0 0")
        samples.append((sent, now, 1000 * time.perf_counter()))
        clock.sample(*samples[-1])
        if more:
            port.rest(events)
        time.sleep(_NAP)
    port.command(b"HALT")
    first, last = samples[0], samples[-1]
    counted, least, most = last[1] - first[1], last[0] - first[2], last[2] - first[0]
    if least * (1 - _MOST_DRIFT) - 1 <= counted <= most * (1 + _MOST_DRIFT) + 1:
        drift = f"it gains {-1e6 * clock.drift:+,.0f} ± {1e6 * clock.drift_error:,.0f} ppm on the host's"
        yield Diagnosis(f"{port.name}: clock", True, drift)
    else:
        mend = "take the board's milliseconds from a free-running timer, and check its frequency"
        yield Diagnosis(f"{port.name}: clock", False, f"it counted {counted} ms in {(least + most) / 2:.0f} ms", mend)
    trips = [received - sent for sent, _, received in samples]
    found = (
        f"a round trip takes {median(trips):.1f} ms, at worst {max(trips):.1f}; {port.retries - retries} were repeated"
    )
    yield Diagnosis(f"{port.name}: delay", True, found)


def _link(ports: Sequence[Port]) -> str:
    try:
        for port in ports:
            port.status(b"BOOT 1 real wire test")
        for sender, receiver in (ports, ports[::-1]):
            sender.status(b"DO 0 0 X55AA00FF")
            heard, deadline = b"", time.monotonic() + _LINK_DEADLINE
            while not heard.endswith(b"55AA00FF"):
                if time.monotonic() > deadline:
                    raise BenchError(f"what {sender.name} sent did not reach {receiver.name}; check the link cable")
                time.sleep(_NAP)
                heard += b"".join(part[1:] for part in receiver.status(b"DO 0 0")[2].split(b"|") if part[:1] == b"R")
        for port in ports:
            port.command(b"HALT")
    except UnitDiedError as death:
        raise BenchError(f"a console stopped: {death}") from None
    return "bytes cross it both ways"
