"""The drivers that come with the rig: a process, QEMU and a serial port."""

from collections.abc import Iterator, Mapping
from pathlib import Path

from rig.core.diagnosis import Diagnosis, attempt
from rig.core.errors import InputError
from rig.drivers.driver import Driver, Site
from rig.drivers.flashers import read_flasher, run_flasher
from rig.drivers.port import Port
from rig.drivers.process import ProcessTransport
from rig.drivers.qemu import QemuTransport, Wire, qemu_version
from rig.drivers.serial_address import SerialAddress
from rig.drivers.serial_port import SerialTransport
from rig.files.node import Node
from rig.firmware.build import build_for_cortex_m, build_for_host, find_compiler, find_cross_compiler
from rig.firmware.image import memory_use
from rig.testport.lines import MAX_REPLY, MIN_REPLY


class ProcessDriver(Driver):
    emulated = True
    has_wire = False

    def prepare(self, site: Site) -> None:
        build_for_host(site.product, site.firmware)

    def port(self, site: Site, name: str) -> Port:
        return Port(ProcessTransport([build_for_host(site.product, site.firmware).program]), name)

    def checks(self, site: Site) -> Iterator[Diagnosis]:
        yield (compiler := attempt("compiler", lambda: " ".join(find_compiler())))
        if compiler.ok:
            yield attempt("firmware", lambda: f"build {build_for_host(site.product, site.firmware).id}")


class QemuDriver(Driver):
    settings = ("image",)
    emulated = True

    def __init__(self, entry: Node, fields: Mapping[str, Node]) -> None:
        super().__init__(entry, fields)
        self._image = None
        if "image" in fields:
            self._image = Path(entry.file).parent / Path(fields["image"].text()).expanduser()
            if not self._image.is_file():
                raise fields["image"].error(f"there is no file {self._image}")

    def prepare(self, site: Site) -> None:
        self._image_for(site)

    def port(self, site: Site, name: str) -> Port:
        wire = site.shared.setdefault("qemu wire", Wire()) if site.wired else None
        # Nothing is lost on the way, so silence is a busy machine. The image's own watchdog finds a hang.
        return Port(QemuTransport(self._image_for(site), wire), name, patience=20)

    def checks(self, site: Site) -> Iterator[Diagnosis]:
        yield attempt("QEMU", qemu_version)
        if self._image is None:
            yield (compiler := attempt("compiler for Cortex-M", lambda: " ".join(find_cross_compiler())))
            if not compiler.ok:
                return
        yield attempt("image", lambda: f"{(image := self._image_for(site))}: {memory_use(image)}")

    def check_flashable(self, image: Path) -> None:
        memory_use(image)  # QEMU would run any other file as it stands

    def flash(self, image: Path) -> None:
        self._image = image

    def _image_for(self, site: Site) -> Path:
        if self._image and site.firmware:
            raise self.entry.error('this unit runs its "image", so --firmware would have no effect')
        return self._image or build_for_cortex_m(site.product, site.firmware).program


class SerialDriver(Driver):
    settings = ("port", "usb", "serial_number", "baud", "dtr", "wait", "longest_reply", "flash")

    def __init__(self, entry: Node, fields: Mapping[str, Node]) -> None:
        super().__init__(entry, fields)
        self._address = SerialAddress.read(entry, fields)
        self._baud = fields["baud"].integer(9600, 20_000_000) if "baud" in fields else 115200
        self._dtr = fields["dtr"].boolean() if "dtr" in fields else True
        self._wait = fields["wait"].duration() / 1000 if "wait" in fields else 3
        # A short line has a fair chance on a noisy cable.
        self._limit = fields["longest_reply"].integer(MIN_REPLY, MAX_REPLY) if "longest_reply" in fields else MIN_REPLY
        self._flasher = read_flasher(fields["flash"]) if "flash" in fields else None

    def prepare(self, site: Site) -> None:
        if site.firmware:
            raise InputError("--firmware builds emulated consoles, and this bench has a real one; see rig flash")

    def port(self, site: Site, name: str) -> Port:
        self.prepare(site)
        on_the_line = 10 * (self._limit + 256) / self._baud
        transport = SerialTransport(self._address, self._baud, dtr=self._dtr, wait=self._wait)
        return Port(transport, name, limit=self._limit, retry=0.05 + on_the_line, boot=self._wait, baud=self._baud)

    def checks(self, site: Site) -> Iterator[Diagnosis]:
        yield attempt(f"port {self._address}", lambda: self._address.find(self._wait))
        if self._flasher:
            yield attempt("flasher", self._flasher.program)

    def check_flashable(self, image: Path) -> None:
        if self._flasher is None:
            raise self.entry.error('this unit has no "flash", which says how to load an image')
        self._flasher.program()

    def flash(self, image: Path) -> None:
        assert self._flasher is not None
        run_flasher(self._flasher, image, lambda: self._address.find(self._wait))


BUILT_IN: dict[str, type[Driver]] = {"process": ProcessDriver, "qemu": QemuDriver, "serial": SerialDriver}
