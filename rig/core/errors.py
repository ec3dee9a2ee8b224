"""Whose fault it is: the unit's, the user's or the bench's. Each has its own exit status."""

from collections.abc import Iterable
from difflib import get_close_matches
from enum import IntEnum
from importlib import import_module
from os import PathLike
from types import ModuleType


class ExitStatus(IntEnum):
    PASSED = 0
    FAILED = 1
    BAD_INPUT = 2
    NO_VERDICT = 3


class RigError(Exception):
    """Its message is all that a user needs, so it is shown with no traceback."""

    status = ExitStatus.NO_VERDICT


class InputError(RigError, ValueError):
    """A file, flag or argument is wrong."""

    status = ExitStatus.BAD_INPUT

    def __init__(self, cause: str, file: str | PathLike[str] | None = None, line: int | None = None) -> None:
        self.cause, self.file, self.line = cause, file, line
        place = ":".join(str(part) for part in (file, line) if part is not None)
        super().__init__(f"{place}: {cause}" if place else cause)


class BenchError(RigError):
    """The rig or its bench had trouble. It says nothing about the unit."""


class WayLostError(BenchError):
    """The rig does not know the unit's screens or words, which says nothing against the unit."""


class UnsupportedError(RigError):
    """The bench lacks what a test needs, so the test is not run."""


def suggest(typed: str, valid: Iterable[str]) -> str:
    """The tail of an error message: the nearest valid word or, failing that, all of them."""
    choices = {choice.casefold(): choice for choice in valid}
    if close := get_close_matches(typed.casefold(), choices, n=1, cutoff=0.7):
        return f'did you mean "{choices[close[0]]}"?'
    return f"choose from {', '.join(choices.values())}"


def require_extra(module: str, extra: str) -> ModuleType:
    """Import a library that comes with one of the rig's extras, or say how to install it."""
    try:
        return import_module(module)
    except ImportError as error:
        raise BenchError(f'{module} is not installed; in a clone of the rig, run: pip install ".[{extra}]"') from error
