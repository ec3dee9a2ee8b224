"""For `rig doctor`: shows the test cards on each console that has a camera, and says what the camera makes of them."""

from collections.abc import Iterable, Iterator
from contextlib import closing
from pathlib import Path

from rig.bench import open_bench
from rig.bench.file import BenchFile
from rig.core.diagnosis import Diagnosis
from rig.core.errors import RigError
from rig.core.face import Face
from rig.core.transport import UnitDiedError
from rig.sensors.attach import validate
from rig.sensors.sensed import SensedBench
from rig.sensors.sensor_set import CameraInput
from rig.sensors.test_mode import Tester


def with_views(
    parts: Iterable[Diagnosis], file: BenchFile, product: str, face: Face, firmware: Path | None, out: Path
) -> Iterator[Diagnosis]:
    """The checks of the bench's `parts`, and then, if all are sound, of each view. Its picture is left in `out`."""
    sound = True
    for check in parts:
        sound &= check.ok
        yield check
    if not sound or not any(spec.camera for spec in validate(file.sensors, face=face, emulated=file.emulated)[0]):
        return
    try:
        bench = open_bench(str(file.path), product, face, len(file.drivers), firmware=firmware, inspecting=True)
        with closing(bench):
            assert isinstance(bench, SensedBench)
            for unit, sensors in enumerate(bench.kits):
                if sensors.sight:
                    for check in _examine(Tester(bench, face, unit), sensors.sight, out / f"camera-{unit + 1}.jpg"):
                        yield check._replace(part=f"camera {unit + 1}: {check.part}")
    except (RigError, UnitDiedError) as error:
        yield Diagnosis("camera: test cards", False, str(error))


def _examine(tester: Tester, sight: CameraInput, picture: Path) -> Iterator[Diagnosis]:
    from rig.sensors.camera.margins import margins
    from rig.sensors.camera.photo import photograph

    tester.boot()
    try:
        seen = tester.look(sight)
    except RigError as error:
        yield Diagnosis("test cards", False, str(error))
    else:
        film = tester.captures.films[-1]
        faults = "; ".join(map(str, seen.defects[:3])) + "; and more" * (len(seen.defects) > 3)
        if faults:
            yield Diagnosis(
                "test cards", False, faults, "a unit with no fault, to set a fixture up by", blames_unit=True
            )
        else:
            yield Diagnosis("test cards", True, f"they show a sound unit, in {len(film.shots)} frames")
        if seen.reader:
            yield from margins(seen)
            unfit = seen.reader.unfit
            yield Diagnosis(
                "games", True, f"it cannot follow one, as {unfit}" if unfit else "the view is steady enough"
            )
    if (films := tester.captures.films) and films[-1].shots:
        yield _save(photograph(films[-1], show_grid=True), picture)


def _save(photo: bytes, path: Path) -> Diagnosis:
    """A picture that cannot be saved says nothing against the bench."""
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(photo)
    except OSError as error:
        return Diagnosis("picture", True, f"it is not saved, as {path} cannot be written: {error.strerror}")
    return Diagnosis("picture", True, str(path))
