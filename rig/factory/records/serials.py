"""One identity for a unit, however it was scanned or typed."""

import re

from rig.core.errors import InputError

DEFAULT_PATTERN = r"[A-Z0-9][A-Z0-9._/-]*"
ANY_PATTERN = r".+"
_LONGEST = 64
_FRAMING = " \t\r\n\x02\x03"  # what scanners are set to send around a code
_SYMBOLOGY = re.compile(r"\A\][A-Za-z][0-9A-Za-z]")  # ISO/IEC 15424, such as ]C1
_LAYOUT_HINT = "; check that the scanner and this computer use the same keyboard layout, with no input method on"


def unframed(scan: str) -> str:
    return _SYMBOLOGY.sub("", scan.strip(_FRAMING)).strip(_FRAMING)


def normalise_serial(scan: str, pattern: str = DEFAULT_PATTERN) -> str:
    """The serial number in upper case, without the scanner's prefix and suffix. It must match all of `pattern`."""
    try:
        rule = re.compile(pattern, re.ASCII | re.IGNORECASE)
    except re.error as error:
        raise InputError(f"the serial number pattern {pattern} is not a regular expression: {error}") from None
    serial = unframed(scan)
    if not serial:
        raise InputError("the serial number is empty")
    if len(serial) > _LONGEST:
        raise InputError(f"the scan {serial[:_LONGEST]!r}… is longer than {_LONGEST} characters")
    if not (serial.isascii() and serial.isprintable()):
        raise InputError(f"the scan {serial!r} has characters that no serial number has{_LAYOUT_HINT}")
    if not rule.fullmatch(serial):
        hint = _LAYOUT_HINT if re.search(r"[^\w./ -]", serial) else ""
        raise InputError(f"the scan {serial!r} does not match the serial number pattern {pattern}{hint}")
    return serial.upper()
