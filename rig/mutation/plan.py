"""Which files are mutated, in which groups, and which mutants are labelled equivalent."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from fnmatch import fnmatchcase
from pathlib import Path
from typing import NamedTuple

from rig.core.errors import suggest
from rig.files.words import quoted
from rig.files.yaml import Node, check_format, read_yaml

FORMAT = 1


class Label(NamedTuple):
    """A `free` mutant does act differently, but in a way that the requirements leave open."""

    reason: str
    credit: str
    kind: str = "equivalent"


@dataclass(frozen=True)
class MutationPlan:
    """`groups` holds patterns of paths in the firmware's folder. A file belongs to the first group that matches it."""

    groups: Mapping[str, tuple[str, ...]]
    equivalents: Mapping[str, Label] = field(default_factory=dict)

    def group(self, file: str) -> str | None:
        return next((name for name, patterns in self.groups.items() if _matches(file, patterns)), None)


def read_plan(firmware: Path, product: str, files: list[str]) -> MutationPlan:
    """From mutation/PRODUCT.yaml in the firmware's folder, if there is one."""
    path = firmware / "mutation" / f"{product}.yaml"
    if not path.exists():
        return MutationPlan({"game logic": (f"{product}/*", "common/*"), "test port": ("testport/*",)})
    fields = read_yaml(path).fields(["groups"], ["format", "labelled", "equivalents"])
    check_format(fields.get("format"), FORMAT)
    groups = {name.text(): _patterns(patterns, files) for name, patterns in fields["groups"].entries()}
    equivalents: dict[str, Label] = {}
    for entry in fields["equivalents"].items() if "equivalents" in fields else ():
        parts = entry.fields(["reason", "mutants"], ["labelled", "kind"])
        kind = parts["kind"].choice(("equivalent", "free")) if "kind" in parts else "equivalent"
        if (credit := parts.get("labelled") or fields.get("labelled")) is None:
            raise entry.error('say who judged these equivalent, here or at the top, as in "labelled: model-labelled"')
        if not (reason := " ".join(parts["reason"].text().split())):
            raise parts["reason"].error("an equivalent mutant needs a written reason")
        for mutant in parts["mutants"].one_or_more():
            if mutant.text() in equivalents:
                raise mutant.error(f"{quoted(mutant.text())} is listed twice")
            equivalents[mutant.text()] = Label(reason, credit.text(), kind)
    return MutationPlan(groups, equivalents)


def _patterns(node: Node, files: list[str]) -> tuple[str, ...]:
    patterns = {each.text().replace("\\", "/"): each for each in node.one_or_more()}
    for pattern, place in patterns.items():
        if not any(fnmatchcase(file, pattern) for file in files):
            raise place.error(f"no source file matches {quoted(pattern)}; {suggest(pattern, files)}")
    return tuple(patterns)


def _matches(file: str, patterns: tuple[str, ...]) -> bool:
    return any(fnmatchcase(file, pattern) for pattern in patterns)
