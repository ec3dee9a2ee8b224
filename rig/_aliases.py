"""Released module paths that have since moved. Importing one gives the very module that took its place."""

import sys
from collections.abc import Sequence
from importlib import import_module
from importlib.machinery import ModuleSpec
from types import ModuleType

MOVED = {
    "rig.bench.driver": "rig.drivers.driver",
    "rig.core.camera": "rig.sensors.camera.interface",
    "rig.core.instruments": "rig.sensors.power.interface",
    "rig.core.microphone": "rig.sensors.audio.interface",
    "rig.drivers.camera": "rig.sensors.camera.driver",
    "rig.drivers.instruments": "rig.sensors.power.drivers",
    "rig.drivers.microphone": "rig.sensors.audio.driver",
    "rig.emulation.instruments": "rig.sensors.power.emulation",
    "rig.emulation.load": "rig.sensors.power.load",
    "rig.emulation.optical_faults": "rig.sensors.camera.faults",
    "rig.emulation.optics": "rig.sensors.camera.emulation",
    "rig.harness.dialect": "rig.scenarios.dialect",
    "rig.harness.inspection": "rig.factory.inspection",
    "rig.sensing.audio": "rig.sensors.audio.analysis",
    "rig.sensing.camera": "rig.sensors.camera.analysis",
    "rig.suites.acceptance": "rig.factory.standard_steps",
}
_GONE = ("rig.emulation", "rig.sensing")  # packages that are left only as the parents of aliases


class _Importer:
    def find_spec(self, name: str, path: Sequence[str] | None, target: ModuleType | None = None) -> ModuleSpec | None:
        if not name.startswith("rig."):
            return None
        if name in _GONE:
            return ModuleSpec(name, None, is_package=True)
        return ModuleSpec(name, self) if _new_name(name) else None  # type: ignore[arg-type]

    def create_module(self, spec: ModuleSpec) -> None:
        return None

    def exec_module(self, module: ModuleType) -> None:
        sys.modules[module.__name__] = import_module(_new_name(module.__name__))


def _new_name(name: str) -> str:
    return next((new + name[len(old) :] for old, new in MOVED.items() if f"{name}.".startswith(f"{old}.")), "")


def install() -> None:
    # First, or a moved package's submodules would be found on its path and loaded a second time.
    sys.meta_path.insert(0, _Importer())
