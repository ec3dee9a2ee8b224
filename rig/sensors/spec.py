"""Reads the `sensors:` of a bench file. docs/sensors.md gives the format."""

from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from rig.drivers.plugins import Plugin, names_plugin, read_plugin
from rig.files.node import Node
from rig.files.words import fold, quoted
from rig.sensors.power.tables import CommandTable, find_table, is_table_file

EMULATED = "emulated"


@dataclass(frozen=True)
class CameraSpec:
    """With no `device` or `plugin` it is emulated. `settings` are the driver's keywords."""

    device: int | Path | None = None
    settings: dict[str, Any] = field(default_factory=dict)
    gamma: float = 2.2
    plugin: Plugin | None = None


@dataclass(frozen=True)
class MicrophoneSpec:
    """With no `calibration` it is emulated. `settings` are the driver's keywords."""

    calibration: Path | None = None
    settings: dict[str, Any] = field(default_factory=dict)
    clips: Path | None = None
    plugin: Plugin | None = None


@dataclass(frozen=True)
class InstrumentSpec:
    """`model` is a name or the path of a table. Only a supply has a channel, volts, a limit in amperes and a lag.

    `lag` is the most ms by which its reading trails its load.
    """

    model: str
    address: str | None = None
    timeout: float = 2
    channel: int = 1
    volts: float = 5
    limit: float = 1.5
    lag: int = 500
    visa: str = "@py"
    plugin: Plugin | None = None

    @property
    def emulated(self) -> bool:
        return self.address is None and self.plugin is None


@dataclass(frozen=True)
class Spec:
    """The sensors at one console."""

    camera: CameraSpec | None = None
    microphone: MicrophoneSpec | None = None
    supply: InstrumentSpec | None = None
    meter: InstrumentSpec | None = None


ALL_EMULATED = Spec(CameraSpec(), MicrophoneSpec(), InstrumentSpec("rigol-dp832"), InstrumentSpec("keysight-34461a"))


def read_specs(node: Node | None, *, emulated: bool) -> list[Spec]:
    """One for each console, in order. `emulated` says whether the units are."""
    if node is None:
        return []
    entries = node.items() if node.is_list else [node]
    if not 1 <= len(entries) <= 2:
        raise node.error(f"give the sensors of one or two consoles, not of {len(entries)}")
    return [_spec(entry, emulated) for entry in entries]


def _spec(node: Node, emulated: bool) -> Spec:
    readers = {"camera": _camera, "microphone": _microphone, "supply": _supply, "meter": _meter}
    fields = node.fields(optional=readers)
    if "meter" in fields and "supply" not in fields:
        raise fields["meter"].error("a meter needs a supply, whose limit sets its range")
    found: dict[str, Any] = {}
    for name, value in fields.items():
        if value.is_scalar:
            value.choice([EMULATED])
        found[name] = getattr(ALL_EMULATED, name) if value.is_scalar else readers[name](value)
        is_emulated = value.is_scalar or getattr(found[name], "emulated", False)
        if is_emulated and not emulated:
            raise value.error(f"an emulated {name} would only repeat what a real unit reports; name a real one")
        if emulated and not is_emulated:
            raise value.error(f"a real {name} cannot sense an emulated unit; write {name}: {EMULATED}")
    return Spec(**found)


def _camera(node: Node) -> CameraSpec:
    if names_plugin(node):
        plugin, fields = read_plugin(node, "camera", "rig.cameras", optional=["gamma"])
        return CameraSpec(gamma=fields["gamma"].number(1, 3) if "gamma" in fields else CameraSpec.gamma, plugin=plugin)
    fields = node.fields(["device", "exposure"], ["width", "height", "rate", "latency", "gamma"])
    device = fields["device"]
    size = [fields[side].integer(120, 8192) if side in fields else usual for side, usual in _SIZE]
    settings = {
        "exposure": fields["exposure"].number(),
        "size": tuple(size),
        "rate": fields["rate"].number(1, 1000) if "rate" in fields else 60,
        "latency": _duration(fields.get("latency"), 0, 0, 1000),
    }
    gamma = fields["gamma"].number(1, 3) if "gamma" in fields else CameraSpec.gamma
    return CameraSpec(device.integer(0, 99) if device.text().isdecimal() else _path(device), settings, gamma)


_SIZE = (("width", 1280), ("height", 720))


def _microphone(node: Node) -> MicrophoneSpec:
    if names_plugin(node):
        plugin, fields = read_plugin(node, "microphone", "rig.microphones", ["calibration"], ["clips"])
        return MicrophoneSpec(_path(fields["calibration"]), clips=_clips(fields), plugin=plugin)
    fields = node.fields(["calibration"], ["device", "channel", "rate", "clips"])
    ranges = {"channel": (1, 64), "rate": (16_000, 384_000)}
    settings: dict[str, Any] = {name: fields[name].integer(*ranges[name]) for name in ranges if name in fields}
    if device := fields.get("device"):
        settings["device"] = device.integer(0, 999) if device.text().isdecimal() else device.text()
    return MicrophoneSpec(_path(fields["calibration"]), settings, _clips(fields))


def _clips(fields: dict[str, Node]) -> Path | None:
    clips = _path(fields["clips"]) if "clips" in fields else None
    if clips and not clips.is_dir():
        raise fields["clips"].error(f"{quoted(fields['clips'].text())} is no folder, counting from this file's")
    return clips


def _supply(node: Node) -> InstrumentSpec:
    if names_plugin(node):
        plugin, fields = read_plugin(node, "supply", "rig.supplies", ["volts", "limit"], ["lag"])
        spec, most_volts, most_amps = InstrumentSpec(plugin.name, plugin=plugin), 1000.0, 1000.0
    else:
        fields = node.fields(["model", "address", "volts", "limit"], ["channel", "timeout", "lag", "visa"])
        spec, table = _scpi(fields, "supply")
        if "channel" in fields:
            spec = replace(spec, channel=fields["channel"].integer(1, len(table.channels)))
        most_volts, most_amps = table.channels[spec.channel - 1]
    volts, limit = fields["volts"].number(0.1, most_volts), fields["limit"].number(0.01, most_amps)
    return replace(spec, volts=volts, limit=limit, lag=_duration(fields.get("lag"), spec.lag, 0, 5000))


def _meter(node: Node) -> InstrumentSpec:
    if names_plugin(node):
        plugin, _ = read_plugin(node, "meter", "rig.meters")
        return InstrumentSpec(plugin.name, plugin=plugin)
    return _scpi(node.fields(["model", "address"], ["timeout", "visa"]), "meter")[0]


def _scpi(fields: dict[str, Node], kind: str) -> tuple[InstrumentSpec, CommandTable]:
    model, address = fields["model"].text(), None
    if is_table_file(model):
        model = str(_path(fields["model"]))
    with fields["model"].blamed():
        table = find_table(model, kind)
    if fold(fields["address"].text()) != EMULATED:
        from rig.sensors.power.drivers.visa import checked_address

        address = fields["address"].parse(lambda typed: checked_address(typed, table.port))
    elif is_table_file(model):
        raise fields["address"].error(f"the rig emulates only its own models; give the address of this {kind}")
    timeout = _duration(fields.get("timeout"), 2000, 1, 600_000) / 1000
    return InstrumentSpec(model, address, timeout, visa=read_visa(fields.get("visa"))), table


def read_visa(node: Node | None) -> str:
    """As pyvisa names a library."""
    if node is None:
        return InstrumentSpec.visa
    typed = node.text().strip()
    if named := {"pyvisa py": "@py", "system": "@ivi"}.get(fold(typed)):
        return named
    if not any(mark in typed for mark in "@./\\"):
        raise node.error(f"expected pyvisa-py, system, or the path of a VISA library, but found {quoted(typed)}")
    return typed


def _duration(node: Node | None, usual: int, least: int, most: int) -> int:
    if node is None:
        return usual
    if not least <= node.duration() <= most:
        raise node.error(f"expected a time from {least} ms to {most // 1000} s")
    return node.duration()


def _path(node: Node) -> Path:
    return Path(node.file).parent / node.text().replace("\\", "/")
