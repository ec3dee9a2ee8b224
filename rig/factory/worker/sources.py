"""Finds all of the user's code that a plan loads, so that its digest covers it. Installed libraries are left out."""

import ast
import os
import site
import sys
import sysconfig
from collections.abc import Iterator
from pathlib import Path
from types import ModuleType
from typing import Any

import pytest

import rig
from rig.core.errors import BenchError, InputError
from rig.factory.plan import STANDARD_SUITE, Plan, digest_of
from rig.factory.worker.checks import FileChecks, checks_in

_NOT_THE_USERS = {
    Path(folder).resolve()
    for folder in (
        *(sysconfig.get_path(name) for name in ("stdlib", "platstdlib")),
        *site.getsitepackages(),
        *(entry for entry in sys.path if Path(entry).name in ("site-packages", "dist-packages")),
        *rig.__path__,
        str(Path(pytest.__file__).parent.parent),
    )
}


class UserCode:
    """Make it before any of that code is loaded. `checks` are those of each file, once `survey` has run."""

    def __init__(self) -> None:
        self.checks: dict[str, FileChecks] = {}
        self._digests: dict[str, str] = {}
        self._executed: set[str] = set()
        self._images: list[Path] = []
        sys.addaudithook(self._note)

    def survey(self, plan: Plan) -> dict[str, str]:
        """The digest of each file that has run, of each that those may load during a step, and of any image."""
        own = [suite for suite in plan.suites if suite != STANDARD_SUITE]
        folders = [suite.parent for suite in own]
        # Both, since runpy leaves no module, and pytest's cached code keeps the path that its folder was copied from.
        loaded = self._executed | {vars(module).get("__file__") or "" for module in _modules_loaded()}
        libraries, beside = (tuple(f"{each}{os.sep}" for each in group) for group in (_NOT_THE_USERS, folders))
        waiting = [
            *map(str, own),
            *(name for name in loaded if name.startswith(beside) or not name.startswith(libraries)),
        ]
        self._executed = set()
        while waiting:
            name = waiting.pop()
            if name in self.checks or not (path := Path(name)).is_file() or not _is_the_users(path, folders):
                continue
            try:
                tree = ast.parse(path.read_bytes())
            except (SyntaxError, ValueError):  # it is compiled, or was only named
                tree = ast.Module([], [])
            if path in own:
                _require_each_test_once(tree, path)
            self.checks[name], self._digests[str(path.resolve())] = checks_in(tree), digest_of(path)
            waiting += map(str, _named_files(tree, path))
        self._images = [step.image for step in plan.steps.values() if step.image and not step.waived]
        self._digests |= {str(image): digest_of(image) for image in self._images}
        return self._digests

    def require_unchanged(self) -> None:
        """A step may have loaded a file that was edited after the survey."""
        for path in [*self._images, *(Path(name).resolve() for name in self._executed & self.checks.keys())]:
            if self._digests[str(path)] != digest_of(path):
                raise BenchError(f"{path.name} has been edited; start again, so that records name the right plan")

    def _note(self, event: str, arguments: tuple[Any, ...]) -> None:
        if event == "exec":  # which importing, runpy and pytest all come to
            self._executed.add(getattr(arguments[0], "co_filename", ""))


def _modules_loaded() -> list[ModuleType]:
    return [each for name, each in sys.modules.items() if type(each) is ModuleType and name != "__main__"]


def _is_the_users(path: Path, folders: list[Path]) -> bool:
    """A plug-in's suites lie among the libraries, and a virtual environment may lie beside a user's."""
    nearest = (folder for folder in path.resolve().parents if folder in _NOT_THE_USERS or folder in folders)
    return next(nearest, None) not in _NOT_THE_USERS


def _named_files(tree: ast.AST, file: Path) -> Iterator[Path]:
    """What its imports, and its texts such as "jig.py", could stand for."""
    roots = [file.parent, *(root for root in map(Path, sys.path) if not _NOT_THE_USERS & {root, *root.parents})]
    for node in ast.walk(tree):
        if isinstance(node, ast.Import):
            for alias in node.names:
                yield from _modules(roots, alias.name)
        elif isinstance(node, ast.ImportFrom):
            within = list(file.parents[node.level - 1 : node.level]) if node.level else roots
            for alias in node.names:
                yield from _modules(within, f"{node.module or ''}.{alias.name}")
        elif isinstance(node, ast.Constant) and isinstance(text := node.value, str) and len(text) < 200:
            if text.endswith(".py") and text.isprintable():
                yield from (root / text for root in (*roots, Path()))
        elif isinstance(node, ast.Call) and "import" in ast.unparse(node.func) and node.args:
            yield from _modules(roots, str(getattr(node.args[0], "value", "")))


def _modules(roots: list[Path], dotted: str) -> Iterator[Path]:
    for folder in roots:
        for part in filter(str.isidentifier, dotted.split(".")):
            yield from (folder / f"{part}.py", folder / part / "__init__.py")
            folder = folder / part


def _require_each_test_once(tree: ast.AST, file: Path) -> None:
    """Python keeps only the last, so the first one's checks would be dropped without a word."""
    for scope in ast.walk(tree):
        lines: dict[str, int] = {}
        for node in scope.body if isinstance(scope, ast.Module | ast.ClassDef) else ():
            name = node.name if isinstance(node, ast.FunctionDef | ast.ClassDef) else ""
            if name.startswith(("test", "Test")) and (first := lines.setdefault(name, node.lineno)) != node.lineno:
                raise InputError(f"{name} is also defined on line {first}, and only one would run", file, node.lineno)
