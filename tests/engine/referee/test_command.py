import ast
import json
import subprocess
import sys
import tomllib
from pathlib import Path

import pytest

from rig.cli import main
from rig.files.jsonl import MAX_DEPTH, MAX_LINE

EXAMPLE = Path(__file__).parents[3] / "examples" / "victory-at-sea"
LEGAL = json.dumps(
    {
        "rules": {"rows": 3, "columns": 3, "ships": [2]},
        "fleets": [[["A1", "A2"]], [["B2", "B3"]]],
        "shots": [{"player": 0, "cell": "B2", "result": "hit"}, {"player": 1, "cell": "C3", "result": "miss"}],
        "winner": None,
    }
)
ILLEGAL = LEGAL.replace("miss", "hit")
CLEAN = f"{LEGAL}\n{ILLEGAL}\n{LEGAL}\n"
COMMAND = [sys.executable, "-m", "rig", "referee", "-", "--json"]


@pytest.fixture
def referee(tmp_path, capsys):
    def run(content, *flags):
        (path := tmp_path / "games.jsonl").write_bytes(content if isinstance(content, bytes) else content.encode())
        status = main(["referee", str(path), "--json", *flags])
        output, run.errors = capsys.readouterr()
        return status, [json.loads(line) for line in output.splitlines()]

    return run


@pytest.fixture
def install(tmp_path, monkeypatch):
    """Register entry points as pip would."""

    def register(points):
        (info := tmp_path / "site" / "plug_in-1.dist-info").mkdir(parents=True)
        (info / "METADATA").write_text("Name: plug-in\nVersion: 1\n")
        lines = [f"{name} = {target}" for name, target in points.items()]
        (info / "entry_points.txt").write_text("\n".join(["[rig.referees]", *lines]))
        monkeypatch.syspath_prepend(info.parent)

    return register


def test_verdicts_and_exit_status(referee):
    assert referee(LEGAL) == (0, [{"format": 1, "game": 1, "ok": True}])
    status, verdicts = referee(CLEAN, "--product", "oceanbattle")
    assert (status, [verdict["ok"] for verdict in verdicts]) == (1, [True, False, True])
    assert verdicts[1] == {
        "format": 1,
        "game": 2,
        "ok": False,
        "shot": 2,
        "reason": 'player 1 fired at C3: expected "miss", saw "hit" (no ship lies there)',
    }


@pytest.mark.parametrize(
    "saved",
    [
        CLEAN.encode("utf-8-sig"),
        CLEAN.encode("utf-16"),
        CLEAN.encode("utf-16-be"),
        CLEAN.replace("\n", "\r\n"),
        CLEAN.replace("\n", "\r"),
        CLEAN.replace("\n", "\n\ufeff"),
        "\n" + CLEAN.replace("\n", " \n\t\n\n"),
        CLEAN.lower(),
        CLEAN.replace('"winner"', '"note": "é \\" ' + "[" * 99 + '\\\\", "winner"').encode("cp1252"),
    ],
    ids=range(9),
)
def test_however_it_was_saved(referee, saved):
    assert referee(saved) == referee(CLEAN)


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        (LEGAL[:-20], "cut short"),
        (LEGAL + LEGAL, "Extra data"),
        ("hello", 'column 1, "hello"'),
        ("\0\0\0", "not JSON"),
        ("null", "expected an object"),
        (f"[{LEGAL}]", "expected an object"),
        ("{}", '"rules" is missing'),
        (LEGAL.replace("null", "NaN"), "NaN"),
        (LEGAL.replace("null", "1e999"), "expected 0 or 1"),
        (LEGAL.replace("null", "9" * 5000), "too many digits"),
        (LEGAL.replace("null", '1, "winner": null'), '"winner" is given twice'),
        ("[" * (MAX_DEPTH + 1) + "]" * (MAX_DEPTH + 1), "nested deeper"),
        ("[" * 100_000, "nested deeper"),
        (" " * 3 * MAX_LINE + LEGAL, "longer than"),
    ],
    ids=range(14),
)
def test_a_malformed_line_hides_no_other(referee, line, cause):
    status, (before, bad, after) = referee(f"{LEGAL}\n\n{line}\n{ILLEGAL}\n")
    assert (status, before["ok"], after["game"], after["shot"]) == (2, True, 3, 2)
    assert (bad["game"], bad["ok"], bad["line"], bad["malformed"]) == (2, False, 3, True)
    assert cause in bad["reason"]
    assert "games.jsonl:3: " in referee.errors


def test_no_games_is_no_pass(referee):
    assert referee("\n\n") == (2, [])
    assert "no games" in referee.errors


def test_text_from_a_log_cannot_steer_the_terminal(tmp_path, capsys):
    (path := tmp_path / "games.jsonl").write_text(LEGAL.replace("C3", "\\u001b[2J\\ud800"))
    assert main(["referee", str(path)]) == 1
    assert f'{path}:1: game 1, shot 2: no cell "\\x1b[2J\\ud800"' in capsys.readouterr().out


def test_each_game_on_standard_input_is_answered_before_the_next():
    with subprocess.Popen(COMMAND, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as child:
        for line, ok in ((LEGAL, True), (ILLEGAL, False)):
            print(line, file=child.stdin, flush=True)
            assert json.loads(child.stdout.readline())["ok"] is ok
    assert child.returncode == 1


def test_a_reader_that_leaves_gets_no_traceback():
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    with subprocess.Popen(COMMAND, text=True, **pipes) as child:
        child.stdout.close()
        _, errors = child.communicate(CLEAN)
    assert child.returncode == 3
    assert "Traceback" not in errors


def test_an_unknown_product(referee):
    assert referee(LEGAL, "--product", "oceanbatle") == (2, [])
    assert 'did you mean "oceanbattle"' in referee.errors


@pytest.mark.parametrize(("name", "cause"), [("broken", "does not load"), ("oceanbattle", "both claim")])
def test_a_bad_plug_in_gives_no_verdict(referee, install, name, cause):
    install({name: "no_such_module:Referee"})
    assert referee(LEGAL, "--product", name) == (3, [])
    assert cause in referee.errors


def test_the_example_plugs_in(referee, install):
    install(tomllib.loads((EXAMPLE / "pyproject.toml").read_text())["project"]["entry-points"]["rig.referees"])
    flags = ["--product", "victory-at-sea", "--tables", str(EXAMPLE / "sample" / "made-up-tables.yaml")]
    status, (first, second) = referee((EXAMPLE / "sample" / "battles.jsonl").read_text(), *flags)
    assert (status, first["ok"], second["event"]) == (1, True, 5)


def test_the_example_uses_only_the_public_interface():
    nodes = [node for path in EXAMPLE.glob("src/*/*.py") for node in ast.walk(ast.parse(path.read_text()))]
    modules = {node.module for node in nodes if isinstance(node, ast.ImportFrom)}
    modules |= {alias.name for node in nodes if isinstance(node, ast.Import) for alias in node.names}
    assert {name for name in modules if name.partition(".")[0] == "rig"} == {"rig.core.referee", "rig.files.yaml"}
