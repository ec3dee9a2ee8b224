"""report.html."""

from html import escape
from pathlib import Path

from rig.core.results import Run
from rig.report.terminal import closing_words


def page(run: Run, out: Path) -> str:
    return f"<!doctype html><meta charset=utf-8><pre>{escape(closing_words(run, out))}</pre>"
