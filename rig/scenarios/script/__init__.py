"""Scenarios, checked against a product and ready to play: `stand.play(script)`."""

import os
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from typing import Any

from rig.core.bundled import SCENARIOS, product_file
from rig.core.errors import InputError, UnsupportedError
from rig.core.findings import EXPECT
from rig.files.node import Node
from rig.files.words import as_unicode, fold, quoted
from rig.files.yaml import parse_yaml
from rig.harness.known_bugs import KnownBug
from rig.harness.product import DEFAULT, Case, Product, product_class
from rig.harness.stand import Stand
from rig.scenarios.dialect import Dialect, Opening
from rig.scenarios.document import Document, read_documents
from rig.scenarios.script.performance import Performance
from rig.scenarios.script.reading import Context, Step
from rig.scenarios.script.steps import read_step

__all__ = ["Script", "library", "load_scripts", "parse_scripts"]

MOST_VALUES = 200_000  # in the steps of one file, over all its configurations


@dataclass(frozen=True)
class Script(Case):
    """One scenario in one configuration. `digest` changes with anything that its file says."""

    covers: tuple[str, ...] = ()
    path: Path = Path()
    configuration_id: str = ""
    tags: tuple[str, ...] = ()
    known_bugs: tuple[KnownBug, ...] = ()
    digest: str = ""

    def uncovered(self, stand: Stand) -> list[str]:
        """What it claims to cover, but whose check did not fire when it was played on this stand."""
        checks = stand.checks
        return [requirement for requirement in self.covers if not checks[requirement]]


def library(product: Product) -> Path:
    return product_file(product.name, SCENARIOS / product.name, "scenarios")


def load_scripts(product: Product, paths: Sequence[str | os.PathLike[str]] = ()) -> list[Script]:
    """From files and folders, or else from the product's library. Each scenario found is in the list, run or not."""
    dialect, scripts, fitting = product.dialect(), [], 0
    named = {Path(path) for path in paths}
    for document in read_documents(paths or [library(product)]):
        label = Path(document.file) if paths else Path(document.file).relative_to(library(product))
        scripts += scripts_of(dialect, document, as_unicode(label.as_posix()), named=Path(document.file) in named)
        fitting += is_for(product, document)
    if not fitting:
        raise InputError(f"none of these scenarios is for {product.title}; name their product with --product")
    return scripts


def product_named_in(paths: Sequence[str | os.PathLike[str]]) -> str:
    """The product that all of these scenarios are for, or else the default."""
    named = None
    for document in (each for each in read_documents(paths) if not each.hidden):
        name = document.product.parse(product_class).name if document.product else DEFAULT
        if name == DEFAULT or named not in (None, name):
            return DEFAULT
        named = name
    return named or DEFAULT


def parse_scripts(product: Product, text: str, name: str = "scenario") -> list[Script]:
    return scripts_of(product.dialect(), Document.of(parse_yaml(text, name)), name)


def is_for(product: Product, document: Document) -> bool:
    """A misspelt product is an error, or its scenario would be passed over in silence."""
    if document.product is None or fold(document.product.text()) == fold(product.name):
        return True
    document.product.parse(product_class)
    return False


def scripts_of(dialect: Dialect[Any], document: Document, label: str, *, named: bool = True) -> list[Script]:
    """One for each configuration. Another product's scenario is a mistake if it was `named`, and else is not run."""
    product = dialect.product
    if document.hidden:
        return [_not_run(document, label, "its file or folder is hidden; name the file to run it")]
    if document.product and not is_for(product, document):
        other = product_class(document.product.text()).name
        reason = f"this scenario is for {quoted(other)}; run it with --product {other}"
        if named:
            raise document.product.error(reason)
        return [_not_run(document, label, reason)]
    covers = tuple(dict.fromkeys(each.choice(product.requirements) for each in document.covers))
    if document.conventions and not product.has_own_conventions:  # Its steps may name what this console lacks.
        why = "--manual-only checks none" if product.manual_only else "this profile is of another console"
        return [_not_run(document, label, f"it pins the conventions of the rig's own firmware, and {why}")]
    try:
        return _scripts(dialect, document, label, covers)
    except UnsupportedError as lack:  # of the profile's, such as a text that the scenario names
        return [_not_run(document, label, str(lack))]


def _scripts(dialect: Dialect[Any], document: Document, label: str, covers: tuple[str, ...]) -> list[Script]:
    known_bugs = (KnownBug(document.known_bug, (*covers, EXPECT.id)),) if document.known_bug else ()
    games = [openings(dialect, document.given)]
    if document.twin and document.given:
        if type(dialect).compare is Dialect.compare:
            raise document.twin.error(f"{dialect.product.title} has no way to compare two games")
        games.append(openings(dialect, document.given.merged(document.twin)))
        if [each.id for each in games[0]] != [each.id for each in games[1]]:
            raise document.twin.error('a twin must have the same configuration as "given"')
    if sum(map(len, games)) * sum(step.size for step in document.steps) > MOST_VALUES:
        cause = f"with the steps written out for each configuration, it passes the limit of {MOST_VALUES:,} values"
        raise InputError(cause, document.file)
    scripts = []
    for twins in zip(*games, strict=True):
        parts = [_read_part(Context(dialect, opening, covers), document) for opening in twins]
        reading, several = parts[0][0], len(games[0]) > 1
        scripts.append(
            Script(
                f"{label}[{reading.opening.id}]" if several else label,
                f"{document.name} · {reading.opening.title}" if several else document.name,
                partial(_play, parts, document),
                reading.opening.units,
                tuple(sorted(reading.needs | ({"seed", "virtual"} if document.twin else set()))),
                covers=covers,
                path=Path(document.file),
                configuration_id=reading.opening.id,
                tags=document.tags,
                known_bugs=known_bugs,
                digest=document.digest,
            )
        )
    return scripts


def _not_run(document: Document, label: str, reason: str) -> Script:
    def decline(stand: Stand) -> None:
        raise UnsupportedError(reason)

    return Script(label, f"{document.name} (not run)", decline, path=Path(document.file), tags=document.tags)


def openings(dialect: Dialect[Any], given: Node | None) -> Sequence[Opening[Any]]:
    if _starts_off(given):
        return [replace(dialect.openings(None)[0], play=lambda _: None)]
    return dialect.openings(given)


def _starts_off(given: Node | None) -> bool:
    return given is not None and given.is_scalar and given.choice(["off"]) == "off"


def _read_part(reading: Context, document: Document) -> tuple[Context, list[Step]]:
    steps = [step for node in document.steps for step in read_step(reading, node)]
    if document.given and _starts_off(document.given):
        if not reading.powers_on:
            raise document.given.error('the consoles start off, and no step is "power on", so nothing would be tested')
        reading.opening = replace(reading.opening, units=reading.units)
    return reading, steps


def _play(parts: Sequence[tuple[Context, list[Step]]], document: Document, stand: Stand) -> None:
    played, seed = [], document.seed
    for reading, steps in parts:
        performance = Performance(stand, reading.dialect, reading.opening, seed)
        performance.open()
        for step in steps:
            step(performance)
        performance.catch_up()
        seed = performance.session.seed
        played.append(performance)
    if document.twin:
        with document.twin.blamed():
            played[0].dialect.compare([each.players for each in played], [each.began for each in played], stand)
    if reading.expects:  # The oracle does not know a project's own requirements, so the scenario is their check.
        stand.passed(*(each.id for each in reading.covers if each.kind == "project"))
