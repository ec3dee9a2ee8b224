"""Collects scenario files."""

from pathlib import Path

import pytest


def collect(file_path: Path, parent: pytest.Collector) -> pytest.Collector | None:
    return None
