"""Loads an image into a unit, and asks the unit which build it now runs."""

import time
from contextlib import closing
from pathlib import Path

from rig.bench import greet
from rig.core.errors import BenchError
from rig.drivers.driver import Driver, Site
from rig.testport.replies import Greeting

_PAUSE = 1


def flash(driver: Driver, image: Path, product: str, name: str) -> Greeting:
    """The port is opened only afterwards, since a boot loader may need it."""
    driver.flash(image)
    if driver.shared or not driver.emulated:
        try:
            return _ask(driver, product, name)
        except BenchError:  # a USB port goes away once more as the new firmware starts
            time.sleep(_PAUSE)
    return _ask(driver, product, name)


def _ask(driver: Driver, product: str, name: str) -> Greeting:
    port = driver.port(Site(product), name)
    with closing(port.transport):
        return greet(port)
