import pytest

from benchmarks.__main__ import main

RUNNABLE = '"""{0}."""\nif __name__ == "__main__":\n    print("figure of {0}")\n    raise SystemExit({1})\n'


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "timings").mkdir()
    for name, source in (("fast", RUNNABLE.format("fast", 0)), ("early", RUNNABLE.format("early", 1)), ("helper", "")):
        (tmp_path / f"timings/{name}.py").write_text(source)
    return tmp_path / "timings"


def test_all_run_though_one_misses_its_target(folder, capfd):
    assert main([], folder) == 1
    printed = capfd.readouterr().out
    assert "figure of fast" in printed
    assert printed.endswith("2 run; missed a target or did not finish: early\n")


def test_only_those_named_run(folder, capfd):
    assert main(["fast"], folder) == 0
    assert "early" not in capfd.readouterr().out
    with pytest.raises(SystemExit, match="2"):
        main(["fats"], folder)
    assert 'did you mean "fast"?' in capfd.readouterr().err
