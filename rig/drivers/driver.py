"""How the rig reaches one unit. Each driver is a plug-in, in the entry point group `rig.drivers`."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, ClassVar

from rig.core.diagnosis import Diagnosis
from rig.drivers.port import Port
from rig.files.node import Node


@dataclass(frozen=True)
class Site:
    """What the units of one open bench have in common.

    `wired` says that two units use their own link. A driver that must lay that cable itself keeps it in `shared`.
    """

    product: str
    firmware: Path | None = None
    wired: bool = False
    shared: dict[str, Any] = field(default_factory=dict)


class Driver(ABC):
    """It is made from one entry of a bench file's `units`, whose keys it names in `settings`, and touches nothing yet.

    An `emulated` unit runs on this machine, so it is held up when the machine is. `has_wire` is false if two such
    units can be linked only through the rig. An emulated unit is `shared` if the rig does not start one for each run.
    """

    settings: ClassVar[tuple[str, ...]] = ()
    emulated: bool = False
    shared: ClassVar[bool] = False
    has_wire: ClassVar[bool] = True

    def __init__(self, entry: Node, fields: Mapping[str, Node]) -> None:
        self.entry = entry

    def prepare(self, site: Site) -> None:  # noqa: B027 (most drivers have nothing to build)
        """Do the slow work that every later `port` can share, or refuse what this driver cannot do."""

    @abstractmethod
    def port(self, site: Site, name: str) -> Port:
        """The unit's test port, not yet open."""

    def inputs(self, site: Site) -> list[Path]:
        """For `rig matrix --watch`: the files and folders that make the unit what it is."""
        return []

    def checks(self, site: Site) -> Iterator[Diagnosis]:
        """For `rig doctor`: all that must be right before the port can be opened."""
        return iter(())

    def check_flashable(self, image: Path) -> None:
        """Refuse, before any unit of the bench is touched, if `flash` cannot work."""
        raise self.entry.error("this unit's driver cannot load an image; pass --bench qemu, or your own bench file")

    def flash(self, image: Path) -> None:
        """Load this image, so that the next `port` reaches it."""
        self.check_flashable(image)
