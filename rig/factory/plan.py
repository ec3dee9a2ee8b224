"""An acceptance plan: which steps a unit must pass, and the limits for each variant of the product."""

import hashlib
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path
from types import MappingProxyType

from rig.core.bundled import FIXTURES
from rig.core.errors import InputError, suggest
from rig.factory.records.results import Limits, Measurement
from rig.files.text import read_text
from rig.files.words import exact_number, fold, quoted
from rig.files.yaml import Node, check_format, parse_yaml
from rig.firmware.image import build_id
from rig.testport import provisioning

FORMAT = 1
STANDARD_SUITE = Path(__file__).resolve().with_name("standard_steps.py")
_MOST_TRIES = 10
_SWITCHES = ("waived", "stop_on_fail", "skip_after_fail")
SETTING_OF = {"flash": "image", "calibration": "write", "commands": "send"}
_BOUNDS = ("low", "high", "equals")


@dataclass(frozen=True)
class PlannedStep:
    """`limits` holds each measurement that the step must take, still unset. A `waived` step is listed as unsensed.

    `image`, `write` and `send` are what the steps flash, calibration and commands are to do.
    """

    name: str
    line: int = 0
    limits: Mapping[str, Measurement] = field(default_factory=dict)
    tries: int = 1
    waived: bool = False
    stop_on_fail: bool = False
    skip_after_fail: bool = False
    labels: Mapping[str, str] = field(default_factory=dict)
    image: Path | None = None
    write: Mapping[str, str] = field(default_factory=dict)
    send: Mapping[str, str] = field(default_factory=dict)  # each command, with the reply that is expected


@dataclass(frozen=True)
class Plan:
    """The plan for one variant. `steps` are by folded name, in order. `suites` are pytest files."""

    path: Path
    text: str = field(repr=False)
    product: str
    version: str
    variant: str
    suites: tuple[Path, ...]
    steps: Mapping[str, PlannedStep]
    timeout_s: float
    side_by_side: bool = False

    def label(self, code: Mapping[str, str] = MappingProxyType({})) -> str:
        """For the record. The digest tells apart two plans that were edited under one version.

        `code` has the digest of each file that the suites load, by path. Only a worker can know them.
        """
        own = [suite for suite in self.suites if suite != STANDARD_SUITE]
        loaded = sorted(digest for path, digest in code.items() if Path(path) not in own)
        digest = hashlib.sha256("\0".join([self.text, *map(read_text, own), *loaded]).encode(errors="replace"))
        return f"{self.path.stem} {self.version} ({digest.hexdigest()[:8]})"

    def step(self, name: str) -> PlannedStep:
        """A test that the plan does not name is a step too, with its limits in its code."""
        return self.steps.get(fold(name)) or PlannedStep(name)


def digest_of(file: Path) -> str:
    """Empty if the file cannot be read."""
    try:
        return hashlib.sha256(file.read_bytes()).hexdigest()
    except OSError:
        return ""


def default_plan(product: str) -> Path:
    """That of a product which ships with the rig."""
    return FIXTURES / "plans" / f"{product}.yaml"


def read_plan(path: Path, variant: str = "") -> Plan:
    """With no `variant`, the first that the file lists."""
    return parse_plan(read_text(path), path, variant)


def parse_plan(text: str, path: Path, variant: str = "") -> Plan:
    root = parse_yaml(text, str(path))
    found = root.fields(("product", "version", "steps"), ("format", "suites", "variants", "timeout", "side_by_side"))
    check_format(found.get("format"), FORMAT)
    steps = {fold(name.text()): _step(name, body) for name, body in found["steps"].entries()}
    if (flash := steps.get("flash")) and flash.image and next(iter(steps)) != "flash":
        raise InputError("flash must be the first step, so that the others test what is shipped", path, flash.line)
    listed = found["variants"].entries() if "variants" in found else []
    variants = {name.text(): _varied(steps, changes) for name, changes in listed} or {"": steps}
    chosen = next((name for name in variants if not variant or fold(name) == fold(variant)), None)
    if chosen is None:
        hint = suggest(variant, variants) if listed else "it lists none"
        raise InputError(f"the plan has no variant {quoted(variant)}; {hint}", path)
    timeout_ms = found["timeout"].duration() if "timeout" in found else 600_000
    if not timeout_ms:
        raise found["timeout"].error("the timeout must be longer than 0 s")
    suites = [_suite(each, path.parent) for each in found["suites"].items()] if "suites" in found else [STANDARD_SUITE]
    if not suites:
        raise found["suites"].error("name at least one suite")
    return Plan(
        path=path,
        text=text,
        product=found["product"].text(),
        version=found["version"].text(),
        variant=chosen,
        suites=tuple(suites),
        steps=variants[chosen],
        timeout_s=timeout_ms / 1000,
        side_by_side="side_by_side" in found and found["side_by_side"].boolean(),
    )


def _suite(node: Node, folder: Path) -> Path:
    if fold(node.text()) == "standard":
        return STANDARD_SUITE
    path = (folder / node.text().replace("\\", "/")).resolve()
    if path.suffix != ".py" or not path.is_file():
        raise node.error(f'{quoted(node.text())} is neither "standard" nor the path of a Python file from here')
    return path


def _step(name: Node, body: Node) -> PlannedStep:
    own = [SETTING_OF[title]] if (title := fold(name.text())) in SETTING_OF else []
    found = body.fields(optional=("limits", "tries", "labels", *_SWITCHES, *own))
    entries = found["limits"].entries() if "limits" in found else []
    labels = found["labels"].entries() if "labels" in found else []
    return PlannedStep(
        name=name.text(),
        line=name.line,
        limits={fold(key.text()): _declared(Measurement(key.text()), value) for key, value in entries},
        tries=found["tries"].integer(1, _MOST_TRIES) if "tries" in found else 1,
        labels={fold(language.text()): label.text() for language, label in labels},
        image=_image(found["image"]) if "image" in found else None,
        write=_texts(found.get("write"), provisioning.put),
        send=_texts(found.get("send"), lambda command, _: provisioning.call(command)),
        **{switch: switch in found and found[switch].boolean() for switch in _SWITCHES},
    )


def _image(node: Node) -> Path:
    path = (Path(node.file).parent / node.text().replace("\\", "/")).resolve()
    if not path.is_file():
        raise node.error(f"there is no file {quoted(node.text())}, counting from this file's folder")
    if build_id(path) in (None, "unknown"):
        raise node.error("this image holds no build id to verify; compile its test port with RIG_BUILD_ID")
    return path


def _texts(node: Node | None, request: Callable[[str, str], bytes]) -> dict[str, str]:
    """Pairs of which the test port can make a request."""
    texts = {}
    for key, value in node.entries() if node else ():
        with key.blamed():
            request(key.text(), value.text())
        texts[key.text()] = value.text()
    return texts


def _declared(base: Measurement, node: Node) -> Measurement:
    """`base`, with whatever the node gives."""
    found = node.fields(optional=(*_BOUNDS, "unit", "part"))
    bounds = {side: getattr(base.limits, side) for side in _BOUNDS}
    bounds |= {side: found[side].text() if side == "equals" else _bound(found[side]) for side in found.keys() & bounds}
    try:
        limits = Limits(**bounds)
    except InputError as error:
        cause = "give either equals, or low and high" if bounds["equals"] is not None else error.cause
        raise node.error(cause) from None
    unit = found["unit"].text() if "unit" in found else base.unit
    if base.unit and unit != base.unit:
        raise node.error(f"{quoted(base.name)} is in {base.unit} for every variant")
    return replace(base, limits=limits, unit=unit, part=found["part"].text() if "part" in found else base.part)


def _bound(node: Node) -> float:
    return exact_number(node.text()) or node.number()


def _varied(steps: Mapping[str, PlannedStep], changes: Node) -> dict[str, PlannedStep]:
    varied = dict(steps)
    for key, change in changes.entries():
        name = fold(key.text())
        if not (owners := [title for title, step in steps.items() if name in step.limits]):
            known = [each.name for step in steps.values() for each in step.limits.values()]
            raise key.error(f"no step has limits for {quoted(key.text())}; {suggest(key.text(), known)}")
        for title in owners:
            limits = varied[title].limits
            varied[title] = replace(varied[title], limits={**limits, name: _declared(limits[name], change)})
    return varied
