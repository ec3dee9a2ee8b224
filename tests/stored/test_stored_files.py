"""Files as a release stored them. They are never edited: every later release must still open them."""

from pathlib import Path

import pytest

from rig.cli import main

FIRST = Path(__file__).with_name("format-1")


@pytest.mark.parametrize("product", ["oceanbattle", "advanced-mission"])
def test_a_trace_with_its_profile_still_replays(product):
    assert main(["replay", str(FIRST / f"{product}.trace.gz")]) == 0


def test_a_summary_still_compares():
    assert main(["compare", str(FIRST), str(FIRST)]) == 0


def test_a_scenario_still_runs_on_a_bench_file(tmp_path):
    assert (
        main(["run", str(FIRST / "scenario.yaml"), "--bench", str(FIRST / "bench.yaml"), "--out", str(tmp_path)]) == 0
    )
