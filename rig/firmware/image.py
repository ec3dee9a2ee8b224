"""What a firmware image says of itself: its build id, and the memory that it takes."""

import re
import struct
from pathlib import Path
from typing import NamedTuple

from rig.core.errors import InputError
from rig.files.text import MIB, open_bytes

_LARGEST = 64 * MIB
_BUILD_ID = re.compile(rb"RIG_BUILD_ID=([!-~]{1,16})[!-~]*\0")
_HEX_DATA = re.compile(rb"^:[0-9A-Fa-f]{6}00((?:[0-9A-Fa-f]{2})*)[0-9A-Fa-f]{2}\s*$", re.MULTILINE)
_ELF_32_LITTLE = b"\x7fELF\x01\x01"
_LOAD, _WRITABLE = 1, 2


class MemoryUse(NamedTuple):
    flash: int
    ram: int

    def __str__(self) -> str:
        return f"{self.flash:,} bytes of flash and {self.ram:,} of RAM"


def build_id(image: Path) -> str | None:
    """The id that the test port leaves in an ELF, Intel HEX or raw image."""
    data = _read(image)
    if data.startswith(b":"):
        data = bytes.fromhex(b"".join(_HEX_DATA.findall(data)).decode())
    match = _BUILD_ID.search(data)
    return match[1].decode() if match else None


def memory_use(image: Path) -> MemoryUse:
    """From the program headers of a 32-bit ELF file. The RAM includes the stack, if the image reserves one."""
    data = _read(image)
    try:
        if not data.startswith(_ELF_32_LITTLE):
            raise struct.error
        table, size, count = struct.unpack_from("<I10xHH", data, 28)
        segments = [struct.unpack_from("<I12xIII", data, table + size * number) for number in range(count)]
    except struct.error:
        raise InputError("this is no ELF image for a 32-bit Arm", image) from None
    loaded = [segment[1:] for segment in segments if segment[0] == _LOAD]
    return MemoryUse(
        sum(stored for stored, _, _ in loaded), sum(length for _, length, flags in loaded if flags & _WRITABLE)
    )


def _read(image: Path) -> bytes:
    with open_bytes(image) as stream:
        data = stream.read(_LARGEST + 1)
    if not 0 < len(data) <= _LARGEST:
        raise InputError(f"an image must hold from 1 byte to {_LARGEST // MIB} MiB", image)
    return data
