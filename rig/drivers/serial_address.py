"""Where a serial port is: by name, or by what its USB device says of itself, which outlasts a new name."""

import os
import re
import time
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import ClassVar, Self

from rig.core.errors import BenchError
from rig.files.node import Node
from rig.files.words import printable, quoted

_USB_ID = re.compile(r"(?:0x)?([0-9a-f]{4})\s*:\s*(?:0x)?([0-9a-f]{4})")
_URL = re.compile(r"(?:socket|rfc2217)://[^/?\s]+:([0-9]{1,5})(?:\?\S*)?")
_LOOK_AGAIN = 0.1


@dataclass(frozen=True)
class SerialAddress:
    KEYS: ClassVar[tuple[str, ...]] = ("port", "usb", "serial_number")  # of a bench file

    port: str = ""
    usb: tuple[int, int] | None = None
    serial_number: str = ""

    @classmethod
    def read(cls, entry: Node, fields: Mapping[str, Node]) -> Self:
        port, usb, number = (
            fields[key].text().strip() if key in fields else "" for key in ("port", "usb", "serial_number")
        )
        if bool(port) == bool(usb or number):
            raise entry.error('give either "port", or "usb" and "serial_number" (one or both)')
        if "://" in port and not ((url := _URL.fullmatch(port)) and int(url[1]) < 2**16):
            raise fields["port"].error(f"expected socket://HOST:PORT or rfc2217://HOST:PORT, but found {quoted(port)}")
        match = _USB_ID.fullmatch(usb.lower())
        if usb and not match:
            raise fields["usb"].error(f"expected a vendor and a product id such as 0483:5740, but found {quoted(usb)}")
        return cls(port, (int(match[1], 16), int(match[2], 16)) if match else None, number)

    def __str__(self) -> str:
        usb = "{:04x}:{:04x}".format(*self.usb) if self.usb else ""
        return printable(self.port or " ".join(filter(None, ("USB", usb, self.serial_number))))

    def find(self, wait: float) -> str:
        """The name to open. A USB port appears some time after its unit has power, so this waits for it."""
        deadline = time.monotonic() + wait
        while not (found := self._matches()):
            if time.monotonic() >= deadline:
                present = ", ".join(f"{device} ({address})" for device, address in _usb_ports()) or "none"
                raise BenchError(
                    f"the port {self} did not appear within {wait:g} s; check its cable and power, "
                    f"or mend the bench file (USB ports now: {present})"
                )
            time.sleep(_LOOK_AGAIN)
        if len(found) > 1:
            raise BenchError(f'{self} fits {" and ".join(found)}; give "serial_number" or "port" in the bench file')
        return found[0]

    def _matches(self) -> list[str]:
        if "://" in self.port:
            return [self.port]
        if self.port and os.name == "nt":
            return [device for device, _ in _ports() if device.casefold() == self.port.casefold()]
        if self.port:
            return [self.port] if Path(self.port).exists() else []
        return [
            device
            for device, address in _usb_ports()
            if self.usb in (None, address.usb) and self.serial_number.upper() in ("", address.serial_number.upper())
        ]


def _ports() -> list[tuple[str, SerialAddress]]:
    from serial.tools.list_ports import comports

    return [
        (each.device, SerialAddress("", (each.vid, each.pid or 0) if each.vid else None, each.serial_number or ""))
        for each in sorted(comports(), key=lambda each: each.device)
    ]


def _usb_ports() -> list[tuple[str, SerialAddress]]:
    return [(device, address) for device, address in _ports() if address.usb]
