import re
import subprocess
import sys

import pytest

from rig.cli import main


def python(folder, *words):
    return subprocess.run(
        [sys.executable, "-m", *words], cwd=folder, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True
    )


def contents(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


@pytest.fixture
def project(tmp_path):
    assert main(["init", str(tmp_path / "my project")]) == 0
    return tmp_path / "my project"


def test_a_project_runs_as_it_stands_and_tests_its_own_firmware_and_profile(project):
    matrix = ("rig", "matrix", "--board", "6", "--mode", "solo", "--rules", "default")
    style = project / "firmware-under-test/oceanbattle/ob_words.c"
    style.write_text(style.read_text().replace('"OCEANBATTLE"', '"SEA WAR"'))
    assert python(project / "tests", *matrix).returncode == 1
    assert "SEA WAR" in python(project.parent, "pytest", str(project / "tests")).stdout
    profile = project / "fixtures/profiles/oceanbattle.yaml"
    profile.write_text(profile.read_text().replace("OCEANBATTLE", "SEA WAR"))
    assert "2 passed" in python(project, "pytest", "tests").stdout


def test_a_project_runs_its_own_scenarios(project):
    library = project / "scenarios/oceanbattle"
    (library / "mine.yaml").write_text("name: Mine\nsteps:\n  - expect: {host: {screen: NOT THIS}}\n")
    for command in (("rig", "run"), ("pytest",)):
        done = python(project, *command, "-k", "mine")
        assert (done.returncode, "NOT THIS" in done.stdout) == (1, True)


def test_a_project_has_no_dead_link(project):
    links = []
    for path, content in contents(project).items():
        text = re.sub(r"```.*?```", "", content.decode(errors="replace"), flags=re.DOTALL)
        links += [project / name for name in re.findall(r"(?<![\w/])docs/[\w-]+\.md", text)]
        if path.suffix == ".md":
            links += [path.parent / name for name in re.findall(r"\]\((?!\w+:)([^)#\s]+)", text)]
    assert len(links) > 50
    assert [link for link in links if not link.exists()] == []


def test_nothing_is_overwritten(project, capsys):
    (project / "README.md").write_text("mine")
    (project / "pytest.ini").unlink()
    before = contents(project)
    assert main(["init", str(project)]) == 2
    assert "README.md" in capsys.readouterr().err
    assert contents(project) == before


def test_an_interrupted_start_can_be_repeated(project):
    whole = contents(project)
    (project / "pytest.ini").unlink()
    assert main(["init", str(project)]) == 0
    assert contents(project) == whole


@pytest.mark.parametrize("folder", [".", "scenarios", "scenarios/below"])
def test_a_file_in_the_place_of_a_folder_is_refused(tmp_path, folder):
    (tmp_path / "scenarios").write_text("mine")
    assert main(["init", str(tmp_path / folder)]) == 2
    assert contents(tmp_path) == {tmp_path / "scenarios": b"mine"}
