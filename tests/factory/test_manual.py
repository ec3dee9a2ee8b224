"""The factory's pages, run as they are printed."""

import re
import shlex
from pathlib import Path

from rig.cli import main
from rig.factory.records.store import Store
from tests.support.line import PAGE, stand_in_line

DOCS = Path(__file__).parents[2] / "docs"


def printed(page, language):
    return re.findall(rf"```{language}\n(.*?)```", (DOCS / page).read_text("utf-8"), re.DOTALL)


def test_the_line_engineers_walk_through(tmp_path, monkeypatch, capfd):
    monkeypatch.chdir(tmp_path)
    statuses = []
    with stand_in_line(tmp_path) as line:
        for command, listing in re.findall(r"^\$ rig (.*)\n((?:[^$`].*\n)*)", PAGE, re.MULTILINE):
            if command.startswith("records repair"):
                assert line.printer.labels.empty()
                line.board.dead_keys.clear()
            statuses.append(main(shlex.split(command)))
            said = "".join(capfd.readouterr())
            assert [each for each in listing.splitlines() if each not in said] == [], said
            assert line.supply.amps() == 0
        label = line.printer.labels.get(timeout=60)
        assert ("OB-000001" in label, "PASS" in label, line.printer.labels.empty()) == (True, True, True)
    assert statuses == [1, 0, 0, 0, 2, 2]
    with Store() as store:
        assert [each.outcome for each in store.history("OB-000001")] == ["FAIL", "PASS"]


CONFTEST = """
import pytest, types
@pytest.fixture
def jig(): return types.SimpleNamespace(volts=lambda: 2.5, milliamps=lambda: 10)
@pytest.fixture
def plant(): return types.SimpleNamespace(has_visited=lambda serial, station: serial != "STRAY")
"""


def test_the_plan_and_steps_of_the_acceptance_page(tmp_path, open_slots, eventually):
    steps = printed("acceptance.md", "python") + printed("provisioning.md", "python")
    (tmp_path / "battery.py").write_text("\n".join(steps))
    (tmp_path / "conftest.py").write_text(CONFTEST)
    (tmp_path / "plan.yaml").write_text(printed("acceptance.md", "yaml")[0], "utf-8")
    [slot] = open_slots(tmp_path / "plan.yaml", variant="rechargeable")
    for serial, expected in (("A1", "PASS"), ("STRAY", "REFUSED")):
        test = slot.start(serial)
        eventually(lambda: slot.answer(True))
        assert test.over.wait(120)
        assert test.record.outcome == expected
