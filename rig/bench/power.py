"""For commands that reach a unit without opening its whole bench."""

from contextlib import ExitStack

from rig.bench.file import BenchFile
from rig.core.errors import BenchError
from rig.core.face import Face


def switch_on(file: BenchFile, face: Face, stack: ExitStack) -> None:
    """Any real supply that the bench file names stays on until the stack is closed, or the fixture's lid opens."""
    if file.sensors is None:
        return
    from rig.bench.actuator.fixture import Fixture
    from rig.sensors.attach import validate
    from rig.sensors.real import open_feed

    specs = validate(file.sensors, face=face, emulated=file.emulated)[0]
    fixture = Fixture(file, face, len(file.drivers), (), stack)
    feeds = [open_feed(spec, stack) for spec in specs if spec.supply and not spec.supply.emulated]
    stack.callback(fixture.guard([feed.supply for feed in feeds]).close)


def switch_off(file: BenchFile) -> bool:
    """Every real supply that the bench file names, whoever switched it on. False if it names none."""
    from rig.sensors.real import real_supply
    from rig.sensors.spec import read_specs

    specs = read_specs(file.sensors, emulated=file.emulated)
    supplies = [spec.supply for spec in specs if spec.supply and not spec.supply.emulated]
    troubles = []
    for supply in supplies:
        try:
            with real_supply(supply):  # opening it switches it off
                pass
        except BenchError as error:
            troubles.append(str(error))
    if troubles:
        raise BenchError("; ".join(troubles))
    return bool(supplies)
