"""Strict YAML: every value stays as it was typed, with its line, until the caller says what it should be."""

import os
import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

import yaml

from rig.core.errors import InputError
from rig.files.node import Node
from rig.files.text import MIB, read_text
from rig.files.words import quoted
from rig.files.yaml_slips import Source

__all__ = ["Node", "check_format", "parse_yaml", "read_yaml"]

MAX_BYTES = 2 * MIB
MAX_DEPTH = 32
MAX_VALUES = 100_000

_LOADER = getattr(yaml, "CBaseLoader", yaml.BaseLoader)
_NO_BREAK_SPACE = re.compile("[\xa0\u2007\u202f]")
_CONTROL = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x84\x86-\x9f\ud800-\udfff\ufffe\uffff]")


def read_yaml(path: str | os.PathLike[str]) -> Node:
    return parse_yaml(read_text(path, MAX_BYTES), os.fspath(path))


def parse_yaml(text: str, name: str) -> Node:
    """`name` stands for the file in error messages."""
    if len(text) > MAX_BYTES:
        raise InputError(f"the file is larger than the limit of {MAX_BYTES // MIB} MiB", name)
    text = _NO_BREAK_SPACE.sub(" ", text.removeprefix("\ufeff").replace("\r\n", "\n").replace("\r", "\n"))
    if control := _CONTROL.search(text):
        line = text.count("\n", 0, control.start()) + 1
        raise InputError(f"remove the control character {quoted(control[0])}", name, line)
    source = Source(text, name)
    try:
        try:
            return _Composer(text, source).document()
        except yaml.MarkedYAMLError:
            if "\t" not in text:
                raise
            return _Composer(_tabs_as_spaces(text), source).document()
    except yaml.MarkedYAMLError as error:
        raise source.explain(error) from None


def check_format(node: Node | None, newest: int) -> int:
    """The version that a file's `format:` key gives, which is 1 if there is no such key."""
    if node is None:
        return 1
    version = node.integer(low=1)
    if version > newest:
        raise node.error(f"this file is in format {version}, but this rig reads up to format {newest}; update the rig")
    return version


def _tabs_as_spaces(text: str) -> str:
    """All but those of an indent, where a tab's width would be a guess."""
    return re.sub(r"\S.*|^[ \t]+$", lambda rest: rest[0].replace("\t", " "), text, flags=re.MULTILINE)


@dataclass
class _Extent:
    """How much there is to walk, with every alias written out."""

    values: int = 0
    characters: int = 0
    depth: int = 0


@dataclass
class _Composer:
    """Does the work of `yaml.compose`, which builds the whole tree before any limit could be checked."""

    text: str
    source: Source
    total: _Extent = field(default_factory=_Extent)
    anchors: dict[str, tuple[Node, _Extent]] = field(default_factory=dict)

    def document(self) -> Node:
        self.events: Iterator[Any] = yaml.parse(self.text, _LOADER)
        root = None
        for event in self.events:
            if isinstance(event, yaml.NodeEvent) and not _is_blank(event):
                if root is not None:
                    raise self._error('a second document starts here; remove the "---" or split the file', event)
                root = self._node(event, 0)
        if root is None:
            raise InputError("the file is empty", self.source.name, 1)
        return root

    def _node(self, event: Any, depth: int) -> Node:
        if isinstance(event, yaml.AliasEvent):
            if event.anchor not in self.anchors:
                raise self._error(f'no "&{event.anchor}" comes before this; if it is text, put it in quotes', event)
            node, extent = self.anchors[event.anchor]
            self._count(event, extent.values, extent.characters, depth + extent.depth)
            return node
        if event.tag is not None:
            raise self._error('"!" is special at the start of a value; put the value in quotes', event)
        if event.anchor is None:
            return self._content(event, depth)
        total = self.total
        before = _Extent(total.values, total.characters, total.depth)
        total.depth = depth
        node = self._content(event, depth)
        extent = _Extent(total.values - before.values, total.characters - before.characters, total.depth - depth)
        self.anchors[event.anchor] = node, extent
        total.depth = max(total.depth, before.depth)
        return node

    def _content(self, event: Any, depth: int) -> Node:
        name, line = self.source.name, event.start_mark.line + 1
        if type(event) is yaml.ScalarEvent:
            self._count(event, 1, len(event.value), depth)
            if event.value and event.end_mark.line < line:  # type: ignore[union-attr]
                return Node(event.value, name, line)
            self.source.check_scalar(event)
            return Node(None if _is_blank(event) else event.value, name, line)
        self._count(event, 1, 0, depth + 1)
        if type(event) is yaml.MappingStartEvent:
            mapping = Node(tuple(self._pairs(bool(event.flow_style), depth + 1)), name, line)
            mapping.entries()  # Refuses a repeated key, even in a part that nobody goes on to read.
            return mapping
        items = []
        while type(item := next(self.events)) is not yaml.SequenceEndEvent:
            items.append(self._node(item, depth + 1))
        return Node(items, name, line)

    def _pairs(self, in_braces: bool, depth: int) -> Iterator[tuple[Node, Node]]:
        while type(event := next(self.events)) is not yaml.MappingEndEvent:
            key = self._node(event, depth)
            if key.text() == "<<":
                raise key.error('merging with "<<" is not supported; write the keys out')
            event = next(self.events)
            value = self._node(event, depth)
            if in_braces and _is_blank(event):
                raise key.error(
                    f"{quoted(key.text())} has no value; inside braces, put a space after each colon, "
                    "write decimals with a point, and quote text that holds a comma"
                )
            yield key, value

    def _count(self, event: Any, values: int, characters: int, depth: int) -> None:
        total = self.total
        total.values += values
        total.characters += characters
        if depth > total.depth:
            total.depth = depth
            if depth > MAX_DEPTH:
                raise self._error(f"nested deeper than the limit of {MAX_DEPTH} levels", event)
        if total.values > MAX_VALUES or total.characters > MAX_BYTES:
            limit = f"{MAX_VALUES:,} values or {MAX_BYTES // MIB} MiB"
            raise self._error(f"with any aliases written out, the file passes the limit of {limit}", event)

    def _error(self, cause: str, event: Any) -> InputError:
        return self.source.error(cause, event.start_mark.line)


def _is_blank(event: object) -> bool:
    return isinstance(event, yaml.ScalarEvent) and not event.value and not event.style
