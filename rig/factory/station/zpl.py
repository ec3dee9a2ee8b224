"""Labels in ZPL, Zebra's printer language. Whatever a record holds is printed as text, and never obeyed."""

import re
from collections.abc import Mapping
from pathlib import Path

from rig.core.errors import InputError, suggest
from rig.factory.records.record import Record
from rig.factory.station.words import FIELD
from rig.files.text import read_text

STANDARD = Path(__file__).with_name("label.zpl")
_FROM_RECORD = ("serial", "outcome", "product", "variant", "lot", "firmware", "station", "slot", "operator", "plan")
NAMES = (*_FROM_RECORD, "date", "record", "fault")
_DATA = re.compile(r"(?:\^FH([^\^\s]?)\s*)?\^FD([^\^]*)", re.IGNORECASE)
_IN_CODE_128 = str.maketrans({">": ">0", "^": "><", "~": ">="})  # its invocation codes


def read_template(path: Path) -> str:
    text = read_text(path)
    if "^XZ" not in text.upper():
        raise InputError("this is not a label in ZPL, which runs from ^XA to ^XZ", path)
    data = [range(*each.span(2)) for each in _DATA.finditer(text)]
    for field in FIELD.finditer(text):
        line = text.count("\n", 0, field.start()) + 1
        if field[1] not in NAMES:
            raise InputError(f"a label has no {field[0]}; {suggest(field[1], NAMES)}", path, line)
        if not any(field.start() in span for span in data):
            raise InputError(f"{field[0]} must stand between ^FD and ^FS, where it can only be text", path, line)
    return text


def fill_template(template: str, record: Record) -> bytes:
    values = {name: str(getattr(record, name)) for name in _FROM_RECORD}
    fault = next((f"{each.part} {each.key}".strip() for each in record.failures), "")
    values |= {"date": f"{record.started:%Y-%m-%d}", "record": record.id, "fault": fault}
    return "".join(_fill_field(each, values) for each in re.split(r"(?i)(?<=\^FS)", template)).encode()


def _fill_field(commands: str, values: Mapping[str, str]) -> str:
    """After ^FH, a mark and two hex digits stand for a byte, so no ^ or ~ of a value reaches the printer's parser."""
    data = _DATA.search(commands)
    if data is None or not FIELD.search(data[2]):
        return commands
    before, mark = commands[: data.start()], data[1] or "_"
    if data[1] is None and (earlier := re.search(r"(?i)\^FH([^\^\s]?)", before)):
        mark = earlier[1] or "_"
        text = data[2]
    else:
        text = data[2] if data[1] is not None else data[2].replace(mark, f"{mark}{ord(mark):02X}")

    def escaped(field: re.Match[str]) -> str:
        value = "".join(char if char.isprintable() else " " for char in values[field[1]])
        value = value.translate(_IN_CODE_128) if "^BC" in before.upper() else value
        return "".join(chr(byte) if _is_plain(byte, mark) else f"{mark}{byte:02X}" for byte in value.encode())

    return f"{before}^FH{mark}^FD{FIELD.sub(escaped, text)}{commands[data.end() :]}"


def _is_plain(byte: int, mark: str) -> bool:
    return byte < 128 and chr(byte) != mark and (chr(byte).isalnum() or chr(byte) in " -./:()")
