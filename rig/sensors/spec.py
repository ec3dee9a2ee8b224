"""Reads the `sensors:` of a bench file. docs/sensors.md gives the format."""

from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from rig.files.node import Node
from rig.files.words import fold, quoted
from rig.sensors.power.interface import find_model

EMULATED = "emulated"


@dataclass(frozen=True)
class CameraSpec:
    """With no `device` it is emulated. `settings` are the driver's keywords."""

    device: int | Path | None = None
    settings: dict[str, Any] = field(default_factory=dict)
    gamma: float = 2.2


@dataclass(frozen=True)
class MicrophoneSpec:
    """With no `calibration` it is emulated. `settings` are the driver's keywords."""

    calibration: Path | None = None
    settings: dict[str, Any] = field(default_factory=dict)
    clips: Path | None = None


@dataclass(frozen=True)
class InstrumentSpec:
    """With no `address` it is emulated. Only a supply has a channel, volts and a limit in amperes."""

    model: str
    address: str | None = None
    timeout: float = 2
    channel: int = 1
    volts: float = 5
    limit: float = 1.5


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
        is_emulated = value.is_scalar or getattr(found[name], "address", "") is None
        if is_emulated and not emulated:
            raise value.error(f"an emulated {name} would only repeat what a real unit reports; name a real one")
        if emulated and not is_emulated:
            raise value.error(f"a real {name} cannot sense an emulated unit; write {name}: {EMULATED}")
    return Spec(**found)


def _camera(node: Node) -> CameraSpec:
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
    fields = node.fields(["calibration"], ["device", "channel", "rate", "clips"])
    ranges = {"channel": (1, 64), "rate": (16_000, 384_000)}
    settings: dict[str, Any] = {name: fields[name].integer(*ranges[name]) for name in ranges if name in fields}
    if device := fields.get("device"):
        settings["device"] = device.integer(0, 999) if device.text().isdecimal() else device.text()
    clips = _path(fields["clips"]) if "clips" in fields else None
    if clips and not clips.is_dir():
        raise fields["clips"].error(f"{quoted(fields['clips'].text())} is no folder, counting from this file's")
    return MicrophoneSpec(_path(fields["calibration"]), settings, clips)


def _supply(node: Node) -> InstrumentSpec:
    from rig.sensors.power.drivers import SUPPLIES

    fields = node.fields(["model", "address", "volts", "limit"], ["channel", "timeout"])
    model = fields["model"].parse(lambda typed: find_model(typed, SUPPLIES, "supply"))
    channel = fields["channel"].integer(1, len(model.channels)) if "channel" in fields else 1
    rating = model.channels[channel - 1]
    volts, limit = fields["volts"].number(0.1, rating.volts), fields["limit"].number(0.01, rating.amps)
    return InstrumentSpec(*_connection(fields, model.port), channel, volts, limit)


def _meter(node: Node) -> InstrumentSpec:
    from rig.sensors.power.drivers import METERS

    fields = node.fields(["model", "address"], ["timeout"])
    model = fields["model"].parse(lambda typed: find_model(typed, METERS, "meter"))
    return InstrumentSpec(*_connection(fields, model.port))


def _connection(fields: dict[str, Node], port: int) -> tuple[str, str | None, float]:
    from rig.sensors.power.drivers.visa import checked_address

    address = fields["address"].parse(lambda typed: None if fold(typed) == EMULATED else checked_address(typed, port))
    return fields["model"].text(), address, _duration(fields.get("timeout"), 2000, 1, 600_000) / 1000


def _duration(node: Node | None, usual: int, least: int, most: int) -> int:
    if node is None:
        return usual
    if not least <= node.duration() <= most:
        raise node.error(f"expected a time from {least} ms to {most // 1000} s")
    return node.duration()


def _path(node: Node) -> Path:
    return Path(node.file).parent / node.text().replace("\\", "/")
