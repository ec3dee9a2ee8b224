"""Collects scenario files in a user's own pytest run. It is imported for any YAML file, so it starts light."""

from __future__ import annotations

import re
import warnings
from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Any

import pytest

from rig.core.errors import RigError

if TYPE_CHECKING:
    from rig.harness.stand import Stand
    from rig.scenarios.script import Script

_GLANCE = 1 << 16  # bytes
_OUTLINE = re.compile(r"^(steps|given|covers|product)[ \t]*:", re.MULTILINE | re.IGNORECASE)
_ACTOR = re.compile(r"^\s*- +(host|guest|console [12]|player [12])[ \t]*:", re.MULTILINE | re.IGNORECASE)


def collect(path: Path, parent: pytest.Collector) -> pytest.Collector | None:
    return ScenarioFile.from_parent(parent, path=path) if _is_scenario(path, parent) else None


def _is_scenario(path: Path, parent: pytest.Collector) -> bool:
    """Other tools keep YAML in a project too, even in a folder called scenarios."""
    if path.name.startswith("."):
        return False
    if path.stem.lower().endswith(".scenario") or any(map(path.is_relative_to, parent.config.getini("rig_scenarios"))):
        return True
    return (parent.session.isinitpath(path) or "scenarios" in path.parts[:-1]) and _looks_like_one(path)


def _looks_like_one(path: Path) -> bool:
    from rig.files.text import as_text, open_bytes

    try:
        with open_bytes(path) as stream:
            text = as_text(stream).read(_GLANCE).replace("\xa0", " ")
    except RigError:
        return False
    keys = {key.lower() for key in _OUTLINE.findall(text)}
    return "steps" in keys and ("covers" in keys or bool(_ACTOR.search(text)) or {"given", "product"} <= keys)


def marker(script: Script, *, in_library: bool = False) -> pytest.MarkDecorator:
    """A scenario of the library is named by its id, since its path is that of one installation."""
    only = ["--only", script.configuration_id] if script.id.endswith("]") else []
    again = ["--case", script.id] if in_library else [str(script.path), *only]
    return pytest.mark.rig_case(script, again=again, covers=script.covers)


class ScenarioFile(pytest.File):
    def collect(self) -> Iterator[pytest.Item]:
        from rig.plugin.running import runner
        from rig.scenarios.document import read_documents
        from rig.scenarios.script import scripts_of

        try:
            product, here = runner(self.config).product, self.config.invocation_params.dir
            (document,) = read_documents([self.path.relative_to(here) if self.path.is_relative_to(here) else self.path])
            scripts = scripts_of(product.dialect(), document, self.nodeid, named=self.session.isinitpath(self.path))
        except RigError as error:
            raise self.CollectError(str(error)) from None
        for script in scripts:
            name = script.configuration_id if len(scripts) > 1 else "scenario"
            item = ScenarioItem.from_parent(self, name=name, callobj=_test(script))
            item.add_marker(marker(script))
            item.extra_keyword_matches.update(script.tags)
            yield item


class ScenarioItem(pytest.Function):
    def reportinfo(self) -> tuple[Path, int, str]:
        marked = self.get_closest_marker("rig_case")
        return self.path, 0, marked.args[0].title if marked else self.name


def _test(script: Script) -> Any:
    def test(stand: Stand, request: pytest.FixtureRequest) -> None:
        try:
            stand.play(script)
        except AssertionError:
            broken = {each.requirement.id for each in (stand.fatal, *stand.differences) if each}
            for bug in script.known_bugs:
                if broken and broken <= set(bug.breaks):
                    request.applymarker(pytest.mark.xfail(reason=f"known bug {bug.ticket}"))
            raise
        for bug in script.known_bugs:
            message = f"known bug {bug.ticket} no longer fails; if it is mended, remove its mark"
            warnings.warn_explicit(message, pytest.PytestWarning, str(script.path), 1)
        if uncovered := script.uncovered(stand):
            message = f"it covers {', '.join(uncovered)}, whose check never fired"
            warnings.warn_explicit(message, pytest.PytestWarning, str(script.path), 1)

    return test
