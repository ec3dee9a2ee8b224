"""Usage errors: those that argparse does not see, and the stale PASS that any of them could leave behind."""

import argparse
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from rig.core.errors import InputError

# Elsewhere, as for rig records list, --lot and --operator select.
_FREE_TEXT = {
    "accept": ("--lot", "--operator"),
    "station": ("--lot", "--operator"),
    "repair": ("--lot", "--operator", "--note"),
    "stats": ("--unit",),
}
_NOT_A_RUN = ("--list", "--schema", "--help", "-h")


def refuse_empty(words: Sequence[str]) -> None:
    """An unset variable in a script gives an empty value, which must not come to mean the rig's own demo."""
    free = [flag for command in words[:2] for flag in _FREE_TEXT.get(command, ())]
    for before, word in zip(["", *words], words, strict=False):
        flag, equals, value = word.partition("=") if word.startswith("-") else (before, "=", word)
        if equals and not value.strip() and flag not in free:
            what = f"the value of {flag}" if flag.startswith("-") and "=" not in flag else "an argument"
            raise InputError(f"{what} is empty; is a variable unset?")


def withdraw_reports(words: Sequence[str], default: Path | None) -> None:
    """Remove the reports that the run would have replaced, as far as its words can be made out."""
    from rig.report.folder import withdraw, would_replace

    lenient = argparse.ArgumentParser(add_help=False, exit_on_error=False)
    lenient.add_argument("--out", nargs="?")
    with suppress(argparse.ArgumentError):
        known, others = lenient.parse_known_args(words)
        out = Path(known.out) if known.out else default
        if out and not any(word in _NOT_A_RUN or (word and would_replace(out, Path(word))) for word in others[1:]):
            withdraw(out)
