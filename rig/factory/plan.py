"""An acceptance plan: which steps a unit must pass, and the limits for each variant of the product."""

import hashlib
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path
from types import MappingProxyType

from rig.core.bundled import FIXTURES
from rig.core.errors import InputError, suggest
from rig.factory.records.results import Limits, Measurement
from rig.files.text import read_text
from rig.files.words import exact_number, fold, quoted
from rig.files.yaml import Node, check_format, parse_yaml

FORMAT = 1
STANDARD_SUITE = Path(__file__).resolve().with_name("standard_steps.py")
_MOST_TRIES = 10
_SWITCHES = ("waived", "stop_on_fail", "skip_after_fail")
_BOUNDS = ("low", "high", "equals")


@dataclass(frozen=True)
class PlannedStep:
    """`limits` holds each measurement that the step must take, still unset. A `waived` step is listed as unsensed."""

    name: str
    line: int = 0
    limits: Mapping[str, Measurement] = field(default_factory=dict)
    tries: int = 1
    waived: bool = False
    stop_on_fail: bool = False
    skip_after_fail: bool = False
    labels: Mapping[str, str] = field(default_factory=dict)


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
    return FIXTURES / "plans" / f"{product}.yaml"


def read_plan(path: Path, variant: str = "") -> Plan:
    """With no `variant`, the first that the file lists."""
    return parse_plan(read_text(path), path, variant)


def parse_plan(text: str, path: Path, variant: str = "") -> Plan:
    root = parse_yaml(text, str(path))
    found = root.fields(("product", "version", "steps"), ("format", "suites", "variants", "timeout"))
    check_format(found.get("format"), FORMAT)
    steps = {fold(name.text()): _step(name, body) for name, body in found["steps"].entries()}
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
    )


def _suite(node: Node, folder: Path) -> Path:
    if fold(node.text()) == "standard":
        return STANDARD_SUITE
    path = (folder / node.text().replace("\\", "/")).resolve()
    if path.suffix != ".py" or not path.is_file():
        raise node.error(f'{quoted(node.text())} is neither "standard" nor the path of a Python file from here')
    return path


def _step(name: Node, body: Node) -> PlannedStep:
    found = body.fields(optional=("limits", "tries", "labels", *_SWITCHES))
    entries = found["limits"].entries() if "limits" in found else []
    labels = found["labels"].entries() if "labels" in found else []
    return PlannedStep(
        name=name.text(),
        line=name.line,
        limits={fold(key.text()): _declared(Measurement(key.text()), value) for key, value in entries},
        tries=found["tries"].integer(1, _MOST_TRIES) if "tries" in found else 1,
        labels={fold(language.text()): label.text() for language, label in labels},
        **{switch: switch in found and found[switch].boolean() for switch in _SWITCHES},
    )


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
