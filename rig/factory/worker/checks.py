"""Whether a user's step made a check that could have failed. It reads the code, and then watches which lines run."""

import ast
import inspect
import sys
from collections.abc import Mapping
from pathlib import Path
from types import FrameType
from typing import Any

FileChecks = dict[int, ast.expr | None]  # by line: what an assert tests there, or None for another kind of check

_LITERALS = (ast.Tuple, ast.List, ast.Set)
_NEVER_EMPTY = (ast.Lambda, ast.GeneratorExp)


def checks_in(tree: ast.AST) -> FileChecks:
    """A function that can fail the unit with `fault`, `fail` or `raise AssertionError` is a check as a whole."""
    found: FileChecks = {}
    for node in ast.walk(tree):  # the outer before the inner
        if isinstance(node, ast.FunctionDef) and any(map(_fails_the_unit, ast.walk(node))):
            found |= dict.fromkeys(range(node.body[0].lineno, (node.end_lineno or 0) + 1))
        elif isinstance(node, ast.Assert):
            found |= dict.fromkeys(range(node.lineno, (node.test.end_lineno or 0) + 1), node.test)
        elif isinstance(node, ast.Call) and _last_name(node.func).startswith(("assert", "raises")):
            found.setdefault(node.lineno, None)
    return found


class CheckWatch:
    """Watches the calling thread while it is entered. `checks` are by a module's `__file__`."""

    def __init__(self, checks: Mapping[str, FileChecks]) -> None:
        self._checks = {file: lines for file, lines in checks.items() if lines}
        self._checked, self._mistake = False, ""

    def __enter__(self) -> None:
        self._earlier = sys.gettrace()
        if self._checks:
            sys.settrace(self._called)

    def __exit__(self, *_: object) -> None:
        sys.settrace(self._earlier)

    def take(self) -> tuple[bool, str]:
        """Since the last call: whether a check ran, and the place of any assert that ran and cannot fail."""
        seen, self._checked, self._mistake = (self._checked, self._mistake), False, ""
        return seen

    def _called(self, frame: FrameType, _event: str, _: object) -> Any:
        return self._stepped if frame.f_globals.get("__file__") in self._checks else None

    def _stepped(self, frame: FrameType, event: str, _: object) -> Any:
        lines = self._checks[file := frame.f_globals["__file__"]]
        if event == "line" and frame.f_lineno in lines:
            if (tested := lines[frame.f_lineno]) and _is_always_true(tested, frame):
                place = f"{Path(file).name}:{tested.lineno}"
                self._mistake = f"{place}: this assert is always true, so it checks nothing: {ast.unparse(tested)}"
            else:
                self._checked = True
        return self._stepped


def _last_name(node: ast.expr | None) -> str:
    return node.attr if isinstance(node, ast.Attribute) else node.id if isinstance(node, ast.Name) else ""


def _fails_the_unit(node: ast.AST) -> bool:
    if isinstance(node, ast.Raise):
        raised = node.exc.func if isinstance(node.exc, ast.Call) else node.exc
        return _last_name(raised) in ("AssertionError", "UnitFailure")
    return isinstance(node, ast.Call) and _last_name(node.func) in ("fault", "fail")


def _is_always_true(node: ast.expr, frame: FrameType) -> bool:
    """As `(volts > 3, "flat")` is, and `code == 1 or 2`, and a method with its brackets left off."""
    if isinstance(node, ast.BoolOp):
        verdicts = [_is_always_true(each, frame) for each in node.values]
        return any(verdicts) if isinstance(node.op, ast.Or) else all(verdicts)
    if isinstance(node, ast.Constant):
        return bool(node.value)
    if isinstance(node, ast.JoinedStr):
        return any(isinstance(each, ast.Constant) for each in node.values)
    if isinstance(node, _LITERALS):
        return any(not isinstance(each, ast.Starred) for each in node.elts)
    if isinstance(node, ast.Dict):
        return any(node.keys)
    if isinstance(node, ast.Attribute) and isinstance(node.value, ast.Name):
        owner = frame.f_locals.get(node.value.id, frame.f_globals.get(node.value.id))
        return inspect.isfunction(inspect.getattr_static(owner, node.attr, None))
    return isinstance(node, _NEVER_EMPTY)
