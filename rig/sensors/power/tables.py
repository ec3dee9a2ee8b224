"""A SCPI supply or meter as a YAML table of its commands. The rig's own are in models/. See docs/instruments.md."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import NamedTuple

from rig.files.node import Node
from rig.files.words import fold, printable, quoted
from rig.files.yaml import check_format, read_yaml
from rig.sensors.power.interface import find_model

FORMAT = 1
SUPPLIES = ("rigol-dp832", "keysight-e36312a")
METERS = ("keysight-34461a",)

_BLANK = re.compile(r"\{([^{}]*)\}")
_LINE_ENDINGS = {"LF": "\n", "CRLF": "\r\n", "CR": "\r"}


class Rating(NamedTuple):
    volts: float
    amps: float


class _Form(NamedTuple):
    """What an entry of `commands` must hold: so many queries, and the blanks that the rig fills in."""

    queries: int
    needs: str = ""
    may_have: str = ""


_COMMON = {"clear errors": _Form(0), "get error": _Form(1), "select": _Form(0)}
_ERRORS = ("clear errors", "get error")  # the only commands of a supply that take no {channel}
_DEFAULTS = {"clear errors": ("*CLS",), "get error": (":SYST:ERR?",), "select": ()}
_FORMS = {
    "supply": {
        "set limit": _Form(0, "amps"),
        "set volts": _Form(0, "volts"),
        "switch on": _Form(0),
        "switch off": _Form(0),
        **dict.fromkeys(("get limit", "get volts", "get switch", "measure volts", "measure amps"), _Form(1)),
    },
    "meter": dict.fromkeys(("measure amps", "measure volts"), _Form(1, "range", "samples")),
}
_OWN_KEYS = {"supply": ("channels",), "meter": ("amps ranges", "volts ranges")}


@dataclass(frozen=True)
class CommandTable:
    """Only a supply has `channels`, and only a meter has ranges."""

    name: str
    answers_as: tuple[str, ...]
    port: int
    joins_commands: bool
    line_ending: str
    commands: Mapping[str, tuple[str, ...]]
    channels: tuple[Rating, ...]
    amps_ranges: tuple[float, ...]
    volts_ranges: tuple[float, ...]

    def fill(self, *names: str, **blanks: object) -> list[str]:
        """The commands of these entries, in order."""
        return [
            _BLANK.sub(lambda blank: str(blanks[blank[1]]), command)
            for name in names
            for command in self.commands[name]
        ]


def is_table_file(model: str) -> bool:
    return model.strip().lower().endswith((".yaml", ".yml"))


def find_table(model: str, kind: str) -> CommandTable:
    """`model` is the name of one that ships with the rig, or the path of a table."""
    if is_table_file(model):
        return _read_table(Path(model), kind)
    return _shipped(find_model(model, {name: name for name in (SUPPLIES if kind == "supply" else METERS)}, kind), kind)


def is_query(command: str) -> bool:
    return "?" in command


@cache
def _shipped(name: str, kind: str) -> CommandTable:
    return _read_table(Path(__file__).with_name("models") / f"{name}.yaml", kind)


def _read_table(path: Path, kind: str) -> CommandTable:
    root = read_yaml(path)
    given = {fold(key.text()): value for key, value in root.entries()}
    check_format(given.get("format"), FORMAT)
    if "kind" in given and (found := given["kind"].choice(_FORMS)) != kind:
        raise given["kind"].error(f"this is the table of a {found}, and the bench wants a {kind}")
    fields = root.fields(
        ["kind", "name", "answers as", "commands", *_OWN_KEYS[kind]],
        ["format", "port", "joins commands", "line ending"],
    )

    def listed(key: str) -> list[Node]:
        return fields[key].one_or_more() if key in fields else []

    joins = fields["joins commands"].boolean() if "joins commands" in fields else False
    channels = tuple(map(_rating, listed("channels")))
    commands = _commands(fields["commands"], kind, joins)
    if len(channels) > 1 and "{channel}" not in "".join(commands["select"]):
        for name in _FORMS[kind]:
            if "{channel}" not in "".join(commands[name]):
                raise fields["commands"].error(f'this supply has several channels, so "{name}" needs {{channel}}')
    return CommandTable(
        name=printable(fields["name"].text().strip()),
        answers_as=tuple(each.text().strip().upper() for each in listed("answers as")),
        port=fields["port"].integer(1, 65535) if "port" in fields else 5025,
        joins_commands=joins,
        line_ending=_LINE_ENDINGS[fields["line ending"].choice(_LINE_ENDINGS) if "line ending" in fields else "LF"],
        commands=commands,
        channels=channels,
        amps_ranges=tuple(sorted(each.number(1e-9, 1000) for each in listed("amps ranges"))),
        volts_ranges=tuple(sorted(each.number(1e-9, 10_000) for each in listed("volts ranges"))),
    )


def _rating(node: Node) -> Rating:
    fields = node.fields(Rating._fields)
    return Rating(fields["volts"].number(0.1, 1000), fields["amps"].number(0.01, 1000))


def _commands(node: Node, kind: str, joins: bool) -> dict[str, tuple[str, ...]]:
    commands: dict[str, tuple[str, ...]] = dict(_DEFAULTS)
    for name, value in node.fields(_FORMS[kind], _COMMON).items():
        if name in _COMMON and value.is_scalar and fold(value.text()) == "none":
            commands[name] = ()
            continue
        form = (_FORMS[kind] | _COMMON)[name]
        blanks = {form.needs, form.may_have, "channel" if kind == "supply" and name not in _ERRORS else ""} - {""}
        commands[name] = typed = tuple(_command(each, blanks, joins) for each in value.one_or_more())
        if sum(map(is_query, typed)) != form.queries:
            raise value.error(f'"{name}" must hold {"one query, with a ?" if form.queries else "no query"}')
        if form.needs and f"{{{form.needs}}}" not in "".join(typed):
            raise value.error(f'"{name}" needs {{{form.needs}}}, where the value goes')
    return commands


def _command(node: Node, blanks: set[str], joins: bool) -> str:
    command = node.text().strip()
    if not (command and command.isascii() and command.isprintable()) or ";" in command:
        raise node.error(f"{quoted(command)} is not one command in plain ASCII; give several as a list")
    if set(_BLANK.findall(command)) - blanks or re.search("[{}]", _BLANK.sub("", command)):
        allowed = " and ".join(f"{{{blank}}}" for blank in sorted(blanks)) or "nothing"
        raise node.error(f"the rig fills in {allowed} here, so it cannot send {quoted(command)}")
    # In a joined message, a header with no colon would go on from the branch of the one before it.
    return f":{command}" if joins and command[0] not in ":*" else command
