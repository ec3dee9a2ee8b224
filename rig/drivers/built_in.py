"""The drivers that come with the rig: a process, QEMU and a serial port."""

import shutil
from collections.abc import Iterator, Mapping
from pathlib import Path

from rig.core.diagnosis import Diagnosis, attempt
from rig.core.errors import InputError
from rig.drivers.command import read_command
from rig.drivers.driver import Driver, Site
from rig.drivers.flashers import read_flasher, run_flasher
from rig.drivers.port import Port
from rig.drivers.process import ProcessTransport
from rig.drivers.qemu import Machine, QemuTransport, Wire, qemu_version
from rig.drivers.serial_address import SerialAddress
from rig.drivers.serial_port import SerialTransport
from rig.files.node import Node
from rig.files.words import printable
from rig.firmware.build import build_for_cortex_m, build_for_host, build_inputs
from rig.firmware.compiler import find_compiler, find_cross_compiler
from rig.firmware.image import memory_use
from rig.testport.lines import MAX_REPLY, MIN_REPLY

_OWN_BUILD_PATIENCE = 15  # s; such a program may have no watchdog


class ProcessDriver(Driver):
    """The firmware as the rig builds it for this machine, or else a maker's own `command`."""

    settings = ("command",)
    emulated = True
    has_wire = False

    def __init__(self, entry: Node, fields: Mapping[str, Node]) -> None:
        super().__init__(entry, fields)
        self._command = read_command(fields["command"]) if "command" in fields else None
        self._folders = (Path(entry.file).parent.absolute(), Path.cwd())

    def prepare(self, site: Site) -> None:
        self._transport(site)

    def port(self, site: Site, name: str) -> Port:
        return Port(self._transport(site), name)

    def checks(self, site: Site) -> Iterator[Diagnosis]:
        if command := self._command:
            yield attempt("program", lambda: self._find(command[0])[0])
            return
        yield (compiler := attempt("compiler", lambda: " ".join(find_compiler())))
        if compiler.ok:
            yield attempt("firmware", lambda: f"build {build_for_host(site.product, site.firmware).id}")

    def inputs(self, site: Site) -> list[Path]:
        if self._command is None:
            return build_inputs(site.product, site.firmware)
        named = [folder / word for folder in self._folders for word in self._command]
        return [path for path in named if not path.is_dir()]

    def _transport(self, site: Site) -> ProcessTransport:
        if self._command is None:
            return ProcessTransport([build_for_host(site.product, site.firmware).program])
        if site.firmware:
            raise self.entry.error('this unit runs its "command", so --firmware would have no effect')
        program, folder = self._find(self._command[0])
        return ProcessTransport([program, *self._command[1:]], patience=_OWN_BUILD_PATIENCE, folder=folder)

    def _find(self, name: str) -> tuple[str, Path]:
        """The program, and the folder to run it in."""
        for folder in self._folders:
            if found := shutil.which(folder / Path(name).expanduser()):
                return found, folder
        if found := shutil.which(name):
            return str(Path(found).absolute()), self._folders[0]
        if (path := self._folders[0] / name).is_file():
            raise self.entry.error(f"{printable(str(path))} may not be run; is it a program, and marked as one?")
        raise self.entry.error(f"there is no program {printable(str(path))}; build it, or mend the path")


class QemuDriver(Driver):
    settings = ("image", "machine", "arguments", "program")
    emulated = True

    def __init__(self, entry: Node, fields: Mapping[str, Node]) -> None:
        super().__init__(entry, fields)
        self._image = None
        if "image" in fields:
            self._image = Path(entry.file).parent / Path(fields["image"].text()).expanduser()
            if not self._image.is_file():
                raise fields["image"].error(f"there is no file {self._image}")
        names = {key: fields[key].text() for key in ("machine", "program") if key in fields}
        arguments = tuple(read_command(fields["arguments"])) if "arguments" in fields else ()
        self._machine = Machine(names.get("machine", Machine.name), names.get("program", Machine.program), arguments)
        if not self._machine.is_the_rigs and self._image is None:
            raise entry.error(f'the rig builds only for {Machine.name}, so this machine needs an "image"')

    def prepare(self, site: Site) -> None:
        self._image_for(site)

    def port(self, site: Site, name: str) -> Port:
        wire = site.shared.setdefault("qemu wire", Wire()) if site.wired else None
        # Nothing is lost on the way, so silence is a busy machine. The image's own watchdog finds a hang.
        return Port(QemuTransport(self._image_for(site), wire, self._machine), name, patience=20)

    def checks(self, site: Site) -> Iterator[Diagnosis]:
        yield attempt("QEMU", lambda: qemu_version(self._machine))
        if self._image is None:
            yield (compiler := attempt("compiler for Cortex-M", lambda: " ".join(find_cross_compiler())))
            if not compiler.ok:
                return
        yield attempt("image", lambda: self._describe(self._image_for(site)))

    def check_flashable(self, image: Path) -> None:
        self._describe(image)  # QEMU would run any other file as it stands

    def flash(self, image: Path) -> None:
        self._image = image

    def _describe(self, image: Path) -> str:
        return f"{image}: {memory_use(image)}" if self._machine.is_the_rigs else str(image)

    def inputs(self, site: Site) -> list[Path]:
        return [self._image] if self._image else build_inputs(site.product, site.firmware, cortex_m=True)

    def _image_for(self, site: Site) -> Path:
        if self._image and site.firmware:
            raise self.entry.error('this unit runs its "image", so --firmware would have no effect')
        return self._image or build_for_cortex_m(site.product, site.firmware).program


class SerialDriver(Driver):
    settings = (*SerialAddress.KEYS, "baud", "dtr", "rts", "wait", "longest_reply", "flash", "emulated")
    shared = True

    def __init__(self, entry: Node, fields: Mapping[str, Node]) -> None:
        super().__init__(entry, fields)
        self._address = SerialAddress.read(entry, fields)
        self._baud = fields["baud"].integer(9600, 20_000_000) if "baud" in fields else 115200
        self._dtr = fields["dtr"].boolean() if "dtr" in fields else True
        self._rts = fields["rts"].boolean() if "rts" in fields else True
        self._wait = fields["wait"].duration() / 1000 if "wait" in fields else 3
        # A short line has a fair chance on a noisy cable.
        self._limit = fields["longest_reply"].integer(MIN_REPLY, MAX_REPLY) if "longest_reply" in fields else MIN_REPLY
        self._flasher = read_flasher(fields["flash"]) if "flash" in fields else None
        self.emulated = "emulated" in fields and fields["emulated"].boolean()
        if self.emulated and not self._address.port:
            raise fields["emulated"].error(
                'a unit that is found by its USB device is real; give the emulator\'s "port"'
            )

    def prepare(self, site: Site) -> None:
        if site.firmware:
            raise InputError("--firmware cannot change what a console on a serial port runs; see rig flash")

    def port(self, site: Site, name: str) -> Port:
        self.prepare(site)
        on_the_line = 10 * (self._limit + 256) / self._baud
        transport = SerialTransport(self._address, self._baud, dtr=self._dtr, rts=self._rts, wait=self._wait)
        return Port(transport, name, limit=self._limit, retry=0.05 + on_the_line, boot=self._wait, baud=self._baud)

    def checks(self, site: Site) -> Iterator[Diagnosis]:
        yield attempt(f"port {self._address}", lambda: self._address.find(self._wait))
        if self._flasher:
            yield attempt("flasher", self._flasher.check)

    def check_flashable(self, image: Path) -> None:
        if self._flasher is None:
            raise self.entry.error('this unit has no "flash", which says how to load an image')
        self._flasher.program()

    def flash(self, image: Path) -> None:
        assert self._flasher is not None
        run_flasher(self._flasher, image, lambda: self._address.find(self._wait))


BUILT_IN: dict[str, type[Driver]] = {"process": ProcessDriver, "qemu": QemuDriver, "serial": SerialDriver}
