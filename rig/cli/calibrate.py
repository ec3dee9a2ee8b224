"""`rig calibrate`: measure the sweep of a good unit in its fixture, as the standard for later units."""

import argparse
from contextlib import closing

from rig.bench import open_bench
from rig.bench.file import read_bench
from rig.core.errors import ExitStatus, InputError
from rig.harness.product import DEFAULT, product_class
from rig.sensors.attach import validate
from rig.sensors.sensed import SensedBench
from rig.sensors.test_mode import Tester


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--bench", required=True, metavar="FILE", help="a bench file with a real microphone")
    parser.add_argument("--product", default=DEFAULT, metavar="NAME", help="the good unit's product")
    parser.add_argument("--console", type=int, choices=(1, 2), default=1, help="whose microphone to calibrate")


def run(arguments: argparse.Namespace) -> ExitStatus:
    file, product, unit = read_bench(arguments.bench), product_class(arguments.product), arguments.console - 1
    specs, _ = validate(file.sensors, face=product.face, emulated=file.emulated)
    microphone = specs[unit].microphone if unit < min(len(specs), len(file.drivers)) else None
    if not microphone or not microphone.calibration:
        raise InputError(f"console {unit + 1} has no real microphone, and no other needs calibrating", file.path)
    with closing(open_bench(arguments.bench, product.name, product.face, unit + 1, inspecting=True)) as bench:
        from rig.sensors.audio.signed_sweep import calibrate_fixture

        assert isinstance(bench, SensedBench)
        hearing, tester = bench.kits[unit].hearing, Tester(bench, product.face, unit)
        assert hearing
        sweep = calibrate_fixture(tester, hearing)
    sweep.save(microphone.calibration)
    print(f"sweep {sweep.level_db:.1f} dBFS, room {sweep.noise_db:.1f} dBFS, delay {sweep.delay_ms:.1f} ms")
    print(f"saved the calibration to {microphone.calibration}")
    return ExitStatus.PASSED
