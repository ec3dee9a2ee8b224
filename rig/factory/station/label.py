"""The hook that ships with the rig: it prints a unit's label."""

import re
import socket
import time
from dataclasses import dataclass
from pathlib import Path
from typing import Self

from rig.core.errors import BenchError, InputError
from rig.factory.records.record import Record
from rig.factory.records.results import Outcome
from rig.factory.station import zpl
from rig.factory.station.programs import Program
from rig.files.yaml import Node

_RAW_PORT = 9100
# In the answer to ~HS: the line, the place in it, and what a 1 there means.
_FLAGS = {(0, 1): "is out of labels", (1, 2): "has its head open", (1, 3): "is out of ribbon", (0, 2): "is paused"}


@dataclass(frozen=True)
class LabelPrinter:
    """`printer` is a host and port, or a program that reads the label. It prints for the verdicts in `outcomes`."""

    printer: tuple[str, int] | Program
    template: str
    outcomes: tuple[Outcome, ...] = (Outcome.PASS,)
    ask_status: bool = False
    timeout_s: float = 5

    @classmethod
    def read(cls, node: Node, folder: Path) -> Self:
        keys = ("printer", "command", "template", "for", "ask_status", "timeout")
        found = node.fields(optional=keys) if node.is_mapping else {"printer": node}
        if ("printer" in found) == ("command" in found):
            raise node.error('give the label either a "printer" or a "command"')
        template = folder / found["template"].text().replace("\\", "/") if "template" in found else zpl.STANDARD
        verdicts = (
            [each.choice(("PASS", "FAIL")) for each in found["for"].one_or_more()] if "for" in found else ["PASS"]
        )
        return cls(
            printer=found["printer"].parse(_address) if "printer" in found else Program.read(found["command"], folder),
            template=zpl.read_template(template),
            outcomes=tuple(map(Outcome, verdicts)),
            ask_status="ask_status" in found and found["ask_status"].boolean(),
            timeout_s=max(1, found["timeout"].duration()) / 1000 if "timeout" in found else cls.timeout_s,
        )

    def print(self, record: Record) -> None:
        label = zpl.fill_template(self.template, record)
        if isinstance(self.printer, Program):
            self.printer.run(label, self.timeout_s)
            return
        name = "the printer at {}:{}".format(*self.printer)
        try:
            with socket.create_connection(self.printer, self.timeout_s) as connection:
                # First, since a printer that is out of labels would keep this one, and print it when nobody expects it.
                if self.ask_status and (trouble := self._trouble(connection)):
                    raise BenchError(f"{name} {trouble}")
                connection.sendall(label)
        except (OSError, UnicodeError) as error:
            raise BenchError(f"{name} does not answer: {error}") from None

    def _trouble(self, connection: socket.socket) -> str:
        connection.sendall(b"~HS")
        answer, deadline = b"", time.monotonic() + self.timeout_s
        while answer.count(b"\x03") < 3 and len(answer) < 1000 and time.monotonic() < deadline:
            if not (more := connection.recv(1000)):
                break
            answer += more
        lines = [line.split(b",") for line in re.findall(rb"\x02([^\x03]*)\x03", answer)]
        if len(lines) < 2 or min(map(len, lines[:2])) < 4:
            return "did not give its status"
        return next((meaning for (line, place), meaning in _FLAGS.items() if lines[line][place] != b"0"), "")


def _address(typed: str) -> tuple[str, int]:
    found = re.fullmatch(r"(?:socket://|tcp://)?(?:\[([0-9a-fA-F:]+)\]|([\w.-]+))(?::([0-9]{1,5}))?/?", typed.strip())
    if not found or not 0 < (port := int(found[3] or _RAW_PORT)) < 65536:
        raise InputError(f"a printer's address looks like socket://host:{_RAW_PORT}")
    return found[1] or found[2], port
