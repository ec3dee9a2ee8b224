"""Scenarios, checked against a product and ready to play: `stand.play(script)`."""

import os
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from typing import Any

from rig.core.bundled import SCENARIOS, product_file
from rig.core.errors import InputError, UnsupportedError
from rig.files.node import Node
from rig.files.words import fold, quoted
from rig.files.yaml import parse_yaml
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
    """One scenario in one configuration. `not_run` says why it cannot be played on this product, if it cannot."""

    covers: tuple[str, ...] = ()
    path: Path = Path()
    configuration_id: str = ""
    not_run: str = ""

    def uncovered(self, stand: Stand) -> list[str]:
        """What it claims to cover, but whose check did not fire when it was played on this stand."""
        checks = stand.checks
        return [requirement for requirement in self.covers if not checks[requirement]]


def library(product: Product) -> Path:
    return product_file(product.name, SCENARIOS / product.name, "scenarios")


def load_scripts(product: Product, paths: Sequence[str | os.PathLike[str]] = ()) -> list[Script]:
    """From files and folders, or else from the product's library. A folder may hold other products' scenarios too."""
    dialect, scripts = product.dialect(), []
    named = {Path(path) for path in paths}
    for document in read_documents(paths or [library(product)]):
        if Path(document.file) in named or is_for(product, document):
            label = Path(document.file) if paths else Path(document.file).relative_to(library(product))
            scripts += scripts_of(dialect, document, label.as_posix())
    if not scripts:
        raise InputError(f"none of these scenarios is for {product.title}; name their product with --product")
    return scripts


def product_named_in(paths: Sequence[str | os.PathLike[str]]) -> str:
    """The product that all of these scenarios are for, or else the default."""
    named = None
    for document in read_documents(paths):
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


def scripts_of(dialect: Dialect[Any], document: Document, label: str) -> list[Script]:
    product = dialect.product
    if document.product and not is_for(product, document):
        other = document.product.text()
        raise document.product.error(
            f"this scenario is for {quoted(other)}; run it with --product {product_class(other).name}"
        )
    covers = tuple(dict.fromkeys(each.choice(product.requirements) for each in document.covers))
    if document.conventions and not product.has_own_conventions:  # Its steps may name what this console lacks.
        why = "--manual-only checks none" if product.manual_only else "this profile is of another console"
        return [_not_run(document, label, f"it pins the conventions of the rig's own firmware, and {why}")]
    games = [openings(dialect, document.given)]
    if document.twin and document.given:
        if type(dialect).compare is Dialect.compare:
            raise document.twin.error(f"{product.title} has no way to compare two games")
        games.append(openings(dialect, document.given.merged(document.twin)))
        if [each.id for each in games[0]] != [each.id for each in games[1]]:
            raise document.twin.error('a twin must have the same configuration as "given"')
    if sum(map(len, games)) * sum(step.size for step in document.steps) > MOST_VALUES:
        cause = f"with the steps written out for each configuration, it passes the limit of {MOST_VALUES:,} values"
        raise InputError(cause, document.file)
    scripts = []
    for twins in zip(*games, strict=True):
        parts = [_read_part(dialect, opening, document) for opening in twins]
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
            )
        )
    return scripts


def _not_run(document: Document, label: str, reason: str) -> Script:
    def decline(stand: Stand) -> None:
        raise UnsupportedError(reason)

    return Script(label, document.name, decline, path=Path(document.file), not_run=reason)


def openings(dialect: Dialect[Any], given: Node | None) -> Sequence[Opening[Any]]:
    if _starts_off(given):
        return [replace(dialect.openings(None)[0], play=lambda _: None)]
    return dialect.openings(given)


def _starts_off(given: Node | None) -> bool:
    return given is not None and given.is_scalar and given.choice(["off"]) == "off"


def _read_part(dialect: Dialect[Any], opening: Opening[Any], document: Document) -> tuple[Context, list[Step]]:
    reading = Context(dialect, opening)
    steps = [step for node in document.steps for step in read_step(reading, node)]
    if document.given and _starts_off(document.given):
        if not reading.powers_on:
            raise document.given.error('the consoles start off, and no step is "power on", so nothing would be tested')
        reading.opening = replace(opening, units=reading.units)
    return reading, steps


def _play(parts: Iterable[tuple[Context, list[Step]]], document: Document, stand: Stand) -> None:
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
