"""Which of the two real-time benches a bench file gets."""

from collections.abc import Sequence

from rig.bench.file import BenchFile
from rig.bench.realtime.base import COMPUTER, Host
from rig.bench.realtime.free import FreeRunningBench
from rig.bench.realtime.paced import PacedBench
from rig.drivers.port import Port


def open_real_time(
    file: BenchFile, ports: Sequence[Port], *, emulated: bool, inspecting: bool = False, host: Host = COMPUTER
) -> FreeRunningBench | PacedBench:
    """Units wait for the host only if they depend on it, and if nothing real would run on meanwhile.

    That is a camera, a microphone, an actuator or, in an inspection, the operator's finger.
    """
    actuated = any(not spec.emulated for spec in file.actuators)
    sensed = not file.emulated and (inspecting or _has_camera_or_microphone(file))
    depend_on_host = emulated or (file.tunnel and len(ports) > 1)
    if depend_on_host and not (actuated or sensed) and all("timed" in port.hello().features for port in ports):
        return PacedBench(file.name, ports, host, tunnel=file.tunnel, emulated=emulated, limit=file.uncertainty)
    return FreeRunningBench(
        file.name,
        ports,
        host,
        tunnel=file.tunnel,
        emulated=emulated,
        limit=file.uncertainty,
        actuated=actuated,
        sensed=sensed,
    )


def _has_camera_or_microphone(file: BenchFile) -> bool:
    if file.sensors is None:
        return False
    from rig.sensors.spec import read_specs

    return any(spec.camera or spec.microphone for spec in read_specs(file.sensors, emulated=False))
