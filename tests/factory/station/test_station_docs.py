"""The examples of the station's pages, put together into one station."""

import json
import re
import shlex
from pathlib import Path

from rig.cli import main
from rig.factory.station.settings import read_settings
from tests.support.plant import label_printer

DOCS = Path(__file__).parents[3] / "docs"


def blocks(page, language):
    return re.findall(rf"```{language}\n(.*?)```", (DOCS / page).read_text("utf-8"), re.DOTALL)


def commands(page):
    return [shlex.split(line, comments=True)[1:] for block in blocks(page, "sh") for line in block.splitlines()]


def test_the_examples(tmp_path, plan_file, monkeypatch, capfd):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("RIG_SECRET", "a long secret")
    Path("all.yaml").write_text("".join(blocks("station.md", "yaml")))
    assert read_settings("all.yaml").references.faults == ("LED C7", "speaker")

    for program in blocks("plant.md", "python"):
        Path(program.split()[1]).write_text(program)
    Path("label.zpl").write_text(*blocks("plant.md", "text"))
    Path("assembled.txt").write_text("OB-000127")
    *add_users, repair, show = commands("roles.md")
    assert [main(words) for words in add_users] == [0, 0, 0]
    with label_printer() as printer:
        rules = "".join(blocks("roles.md", "yaml") + blocks("plant.md", "yaml")).replace("9100", str(printer.port))
        Path("line-1.yaml").write_text(f"slots: {{1: emulated}}\nplan: plan.yaml\n{rules}")
        flags = ["--station", "line-1.yaml", "--operator", "ada", "--lot", "2611"]
        assert [main(["accept", serial, *flags]) for serial in ("OB-000123", "OB-000127")] == [2, 0]
        assert "PASS 2611" in printer.labels.get(timeout=60)
    assert [main(repair), main(show), Path("tally.txt").read_text()] == [0, 0, "OB-000127 PASS\n"]
    out, err = capfd.readouterr()
    assert "repair by RAJ: LED-REPLACED: cold joint at C7" in out
    assert json.loads(blocks("plant.md", "json")[1])["reason"] in err
