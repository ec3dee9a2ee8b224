"""Where a serial port is: by name, or by what its USB device says of itself, which outlasts a new name."""

import os
import re
import time
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any, ClassVar, NamedTuple, Self

from rig.core.errors import BenchError
from rig.files.node import Node
from rig.files.words import printable, quoted

_USB_ID = re.compile(r"(?:0x)?([0-9a-f]{4})\s*:\s*(?:0x)?([0-9a-f]{4})")
_URL = re.compile(r"(?:socket|rfc2217)://[^/?\s]+:([0-9]{1,5})(?:\?\S*)?")
_LOOK_AGAIN = 0.1
_FTDI = 0x0403
_CHANNELS = "ABCDEFGH"  # FTDI's names for a device's interfaces
_INTERFACE = re.compile(r":\w+\.([0-9]+)$")  # at the end of a location, such as 1-4.2:1.0


class _UsbPort(NamedTuple):
    """`serial_numbers` has each way to write its own: FTDI's driver for Windows adds the interface's letter."""

    device: str
    usb: tuple[int, int]
    serial_numbers: tuple[str, ...]
    interface: int
    location: str

    def __str__(self) -> str:
        return f"{self.device} ({SerialAddress('', self.usb, self.serial_numbers[0], self.interface, self.location)})"


@dataclass(frozen=True)
class SerialAddress:
    KEYS: ClassVar[tuple[str, ...]] = ("port", "usb", "serial_number", "interface", "location")  # of a bench file

    port: str = ""
    usb: tuple[int, int] | None = None
    serial_number: str = ""
    interface: int | None = None
    location: str = ""

    @classmethod
    def read(cls, entry: Node, fields: Mapping[str, Node]) -> Self:
        port, usb, number, interface, location = (
            fields[key].text().strip() if key in fields else "" for key in cls.KEYS
        )
        if bool(port) == bool(usb or number or location) or (port and interface):
            raise entry.error('give either "port", or any of "usb", "serial_number" and "location", with "interface"')
        if "://" in port and not ((url := _URL.fullmatch(port)) and int(url[1]) < 2**16):
            raise fields["port"].error(f"expected socket://HOST:PORT or rfc2217://HOST:PORT, but found {quoted(port)}")
        match = _USB_ID.fullmatch(usb.lower())
        if usb and not match:
            raise fields["usb"].error(f"expected a vendor and a product id such as 0483:5740, but found {quoted(usb)}")
        return cls(
            port,
            (int(match[1], 16), int(match[2], 16)) if match else None,
            number,
            _interface(fields.get("interface")),
            location,
        )

    def __str__(self) -> str:
        usb = "{:04x}:{:04x}".format(*self.usb) if self.usb else ""
        interface = "" if self.interface is None else f"interface {self.interface}"
        words = "USB", usb, self.serial_number, interface, self.location and f"at {self.location}"
        return printable(self.port or " ".join(filter(None, words)))

    def find(self, wait: float) -> str:
        """The name to open. A USB port appears some time after its unit has power, so this waits for it."""
        deadline = time.monotonic() + wait
        while not (found := self._matches()):
            if time.monotonic() >= deadline:
                present = ", ".join(map(str, _usb_ports())) or "none"
                raise BenchError(
                    f"the port {self} did not appear within {wait:g} s; check its cable and power, "
                    f"or mend the bench file (USB ports now: {present})"
                )
            time.sleep(_LOOK_AGAIN)
        if len(found) > 1:
            ports = " and ".join(str(port) for port in _usb_ports() if port.device in found)
            raise BenchError(f'{self} fits {ports}; give "serial_number", "interface" or "location" in the bench file')
        return found[0]

    def _matches(self) -> list[str]:
        if "://" in self.port:
            return [self.port]
        if self.port and os.name == "nt":
            return [each.device for each in _ports() if each.device.casefold() == self.port.casefold()]
        if self.port:
            return [self.port] if Path(self.port).exists() else []
        return [port.device for port in _usb_ports() if self._fits(port)]

    def _fits(self, port: _UsbPort) -> bool:
        return (
            self.usb in (None, port.usb)
            and self.serial_number.upper() in ("", *map(str.upper, port.serial_numbers))
            and self.interface in (None, port.interface)
            and self.location in ("", port.location, port.location.partition(":")[0])
        )


def _interface(node: Node | None) -> int | None:
    if node is None:
        return None
    letter = node.text().strip().upper()
    return _CHANNELS.index(letter) if len(letter) == 1 and letter in _CHANNELS else node.integer(0, 255)


def _ports() -> list[Any]:
    from serial.tools.list_ports import comports

    return sorted(comports(), key=lambda each: each.device)


def _usb_ports() -> list[_UsbPort]:
    return [_usb_port(each) for each in _ports() if each.vid]


def _usb_port(listed: Any) -> _UsbPort:
    number, location = listed.serial_number or "", getattr(listed, "location", None) or ""
    interface = int(match[1]) if (match := _INTERFACE.search(location)) else 0
    numbers: tuple[str, ...] = (number,)
    if listed.vid == _FTDI and number:
        if not location and number[-1].upper() in _CHANNELS:  # That driver also hides the location.
            interface, numbers = _CHANNELS.index(number[-1].upper()), (number, number[:-1])
        else:
            numbers = (number, number + _CHANNELS[interface : interface + 1])
    return _UsbPort(listed.device, (listed.vid, listed.pid or 0), numbers, interface, location)
