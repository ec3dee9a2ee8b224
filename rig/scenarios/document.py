"""The outline of a scenario file, which is the same for every product."""

import hashlib
import os
import re
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

import yaml

from rig.core.errors import InputError
from rig.files.words import as_unicode, quoted
from rig.files.yaml import Node, check_format, read_yaml
from rig.harness.known_bugs import read_ticket

FORMAT = 1
SUFFIXES = (".yaml", ".yml")
LARGEST_SEED = 2**32 - 1
_OPTIONAL = ("format", "product", "name", "covers", "tags", "known bug", "conventions", "seed", "given", "twin")


@dataclass(frozen=True)
class Document:
    file: str
    name: str
    steps: list[Node]
    covers: list[Node]
    seed: int | None
    product: Node | None
    given: Node | None
    twin: Node | None
    conventions: bool = False
    tags: tuple[str, ...] = ()
    known_bug: str = ""
    digest: str = ""  # of all that it says, however it is laid out
    hidden: bool = False

    @classmethod
    def of(cls, root: Node) -> "Document":
        if root.is_mapping:  # A later format may have keys that this one lacks.
            check_format(next((value for key, value in root.entries() if key.text() == "format"), None), FORMAT)
        fields = root.fields(["steps"], _OPTIONAL)
        check_format(fields.get("format"), FORMAT)
        if "twin" in fields and "given" not in fields:
            raise fields["twin"].error('"twin" lists changes to "given", which is missing')
        if not fields["steps"].items() and "given" not in fields:
            raise fields["steps"].error('there are no steps and no "given", so nothing would be tested')
        covers = fields.get("covers")
        return cls(
            root.file,
            fields["name"].text().strip() if "name" in fields else as_unicode(Path(root.file).stem),
            fields["steps"].items(),
            [] if covers is None else covers.items() if covers.is_list else [covers],
            fields["seed"].integer(0, LARGEST_SEED) if "seed" in fields else None,
            fields.get("product"),
            fields.get("given"),
            fields.get("twin"),
            "conventions" in fields and fields["conventions"].boolean(),
            tuple(each.parse(_read_tag) for each in fields["tags"].one_or_more()) if "tags" in fields else (),
            read_ticket(fields["known bug"]) if "known bug" in fields else "",
            hashlib.sha256(ascii(root.plain()).encode()).hexdigest()[:16],
        )


def _read_tag(typed: str) -> str:
    if not re.fullmatch(r"\w[\w.-]*", typed.strip()):
        raise InputError(f"a tag is one word, and {quoted(typed)} is not; give several as [one, another]")
    return typed.strip()


def read_documents(paths: Iterable[str | os.PathLike[str]]) -> Iterator[Document]:
    """These files, and the YAML files anywhere in these folders, each once.

    A hidden file in a folder is most often another tool's, so it comes last, and only if it reads as a scenario.
    """
    files: dict[str, Path] = {}
    hidden: list[Path] = []
    for path in map(Path, paths):
        found = _files_in(path) if path.is_dir() else [path]
        shown = [file for file in found if not any(part.startswith(".") for part in file.relative_to(path).parts)]
        if not shown:
            raise InputError("this folder holds no scenario (a .yaml or .yml file)", path)
        for file in shown:
            files.setdefault(os.path.realpath(file), file)
        hidden += sorted({*found} - {*shown})
    yield from (Document.of(read_yaml(file)) for file in files.values())
    for file in hidden:
        if os.path.realpath(file) not in files:
            with suppress(InputError):
                yield replace(Document.of(read_yaml(file)), hidden=True)


def _files_in(folder: Path) -> list[Path]:
    def refuse(error: OSError) -> None:
        raise InputError(f"cannot be read: {error.strerror}", error.filename)

    files: list[Path] = []
    visited = set()
    for parent, folders, names in os.walk(folder, onerror=refuse, followlinks=True):
        folders[:] = sorted(set(folders) - {".git"})
        if (real := os.path.realpath(parent)) in visited or "pyvenv.cfg" in names:  # a loop, or installed packages
            folders.clear()
            continue
        visited.add(real)
        for path in (Path(parent, name) for name in names):
            if not path.exists() and not path.name.startswith("."):  # It may have been a folder of scenarios.
                raise InputError("this link leads nowhere", path)
            if path.suffix.lower() in SUFFIXES:
                files.append(path)
    return sorted(files)


def write_document(fields: Mapping[str, Any], comment: str = "") -> str:
    """YAML as a person would lay it out: one line a step. Fields that are None are left out."""
    lines = [f"# {line}".rstrip() for line in comment.splitlines()]
    for key, value in {"format": FORMAT, **fields}.items():
        if key == "steps" and value:
            lines += ["steps:", *(line for step in value for line in _block(step, "  - "))]
        elif isinstance(value, Mapping) and value:
            lines += [f"{key}:", *_block(value, "  ")]
        elif value is not None:
            lines.append(f"{key}: {_inline(value)}")
    return "\n".join(lines) + "\n"


def _block(mapping: Mapping[str, Any], lead: str) -> Iterator[str]:
    indent = " " * len(lead)
    for key, value in mapping.items():
        if isinstance(value, Mapping) and len(_inline(value)) > 80:
            yield from (f"{lead}{key}:", *_block(value, f"{indent}  "))
        else:
            yield f"{lead}{key}: {_inline(value)}"
        lead = indent


class _Dumper(yaml.SafeDumper):
    """The rig reads every scalar as text, so `off` and `6` need no quotes."""

    yaml_implicit_resolvers = {}  # noqa: RUF012


def _inline(value: object) -> str:
    def as_text(part: object) -> object:
        if isinstance(part, Mapping):
            return {str(key): as_text(each) for key, each in part.items()}
        return [as_text(each) for each in part] if isinstance(part, list | tuple) else str(part)

    style = None
    if isinstance(value, str) and not value.isprintable():
        style = '"'
    elif isinstance(value, str):  # Outside brackets, a comma needs no quotes.
        return yaml.dump([value], Dumper=_Dumper, allow_unicode=True, width=2**30)[2:-1]
    options: dict[str, Any] = {"default_flow_style": True, "allow_unicode": not style, "sort_keys": False}
    return str(yaml.dump([as_text(value)], Dumper=_Dumper, default_style=style, width=2**30, **options)[1:-2])
