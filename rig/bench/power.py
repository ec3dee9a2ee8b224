"""For commands that reach a unit without opening its whole bench."""

from contextlib import ExitStack

from rig.bench.file import BenchFile
from rig.core.face import Face


def switch_on(file: BenchFile, face: Face, stack: ExitStack) -> None:
    """Any real supply that the bench file names stays on until the stack is closed."""
    if file.sensors is None:
        return
    from rig.sensors.attach import validate
    from rig.sensors.real import open_feed

    for spec in validate(file.sensors, face=face, emulated=file.emulated)[0]:
        if spec.supply and not spec.supply.emulated:
            open_feed(spec, stack)
