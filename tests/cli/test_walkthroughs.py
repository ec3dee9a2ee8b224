import re
import shlex
from pathlib import Path

import pytest
import yaml

from tests.support.walkthrough import follow

DOCS = Path(__file__).parents[2] / "docs"


@pytest.mark.parametrize("page", ["ci.md", "qa.md"])
def test_the_walk_through_runs_from_start_to_end(page, tmp_path):
    assert follow(DOCS / page, tmp_path) > 10


def test_the_job_to_copy_selects_tests_in_a_new_project(rig):
    [job] = re.findall(r"```yaml\n(.*?)```", (DOCS / "ci.md").read_text("utf-8"), re.DOTALL)
    lines = [
        step.get("run", "").replace("$GITHUB_RUN_NUMBER", "7") for step in yaml.safe_load(job)["jobs"]["rig"]["steps"]
    ]
    rig("init", ".")
    listings = [rig(*shlex.split(line)[1:], "--list").out for line in lines if line.startswith("rig ")]
    assert [listing.count("\n") > 40 for listing in listings] == [True, True]


def test_the_files_on_the_history_page_are_read(rig):
    bugs, requirements = re.findall(r"```yaml\n(.*?)```", (DOCS / "history.md").read_text("utf-8"), re.DOTALL)
    Path("bugs.yaml").write_text(bugs)
    Path("ours.yaml").write_text(requirements)
    assert rig("run", "--known-bugs", "bugs.yaml", "--requirements", "ours.yaml", "--list").status == 0


def test_a_maker_gets_from_their_firmware_to_a_report(tmp_path):
    assert follow(DOCS / "porting.md", tmp_path) > 5
    assert (tmp_path / "my-console/reports/matrix/report.html").exists()


def test_the_readme_links_every_page():
    linked = re.findall(r"\(docs/([\w-]+\.md)", (DOCS.parent / "README.md").read_text("utf-8"))
    assert set(linked) == {page.name for page in DOCS.glob("*.md")}
