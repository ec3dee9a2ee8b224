"""What the instruments add to a unit's test: `python -m benchmarks.instruments`."""

import socket
import time
from collections.abc import Callable
from contextlib import closing
from statistics import median

import pyvisa

from rig.sensors.power.drivers import SUPPLIES, open_meter, open_supply
from rig.sensors.power.emulation import EmulatedMeter, EmulatedSupply
from rig.sensors.power.interface import powered


def milliseconds(job: Callable[[], object], repeats: int = 200) -> float:
    """Wall time, because what is at stake is waiting on the network. The median, to shed a busy machine's pauses."""
    times = []
    for _ in range(repeats):
        start = time.perf_counter()
        job()
        times.append(time.perf_counter() - start)
    return median(times) * 1000


def plain_pyvisa_reading(address: str, *, no_delay: bool = False) -> float:
    resource = pyvisa.ResourceManager("@py").open_resource(address, read_termination="\n", write_termination="\n")
    with closing(resource):
        connection = resource.visalib.sessions[resource.session].interface
        connection.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, no_delay)
        return milliseconds(lambda: (resource.write("CONF:CURR:DC 1"), resource.query("READ?")), repeats=20)


def power_cycle(model: str) -> float:
    with EmulatedSupply(model, lambda: 0.1) as server, open_supply(model, server.address) as supply:

        def cycle() -> None:
            with powered(supply, 5, 1):
                supply.read()

        return milliseconds(cycle)


def main() -> None:
    start = milliseconds(lambda: EmulatedSupply("DP832", lambda: 0).close())
    print(f"start and stop a server: {start:.2f} ms (target 1 ms)")
    for model in SUPPLIES:
        print(f"{model} on, read, off: {power_cycle(model):.2f} ms (target 5 ms)")
    with EmulatedMeter("34461A", lambda: 0.1) as server, open_meter("34461A", server.address) as meter:
        ours, plain = milliseconds(lambda: meter.amps(up_to=1)), plain_pyvisa_reading(server.address)
        unstalled = plain_pyvisa_reading(server.address, no_delay=True)
    print(f"meter set-up and reading: {ours:.2f} ms (target 1 ms)")
    print(f"plain pyvisa write, then query: {plain:.1f} ms. That is a TCP stall, which we switch off for ourselves;")
    print(f"with it switched off for plain pyvisa too: {unstalled:.2f} ms")


if __name__ == "__main__":
    main()
