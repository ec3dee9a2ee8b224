"""`rig soak` as its user runs it, on a few of OceanBattle's cases."""

import json
from dataclasses import replace

from rig.core.results import Result, Run
from rig.soak import rounds, shrinking
from tests.support.bugs import Bug, seed_bug

# A timer that is set just before 65.536 s runs short.
SHORT_TIMER = (
    "ob_play.c",
    "console->timer = hal_now() + duration;",
    "console->timer = hal_now() + (hal_now() % 65536 > 65000 ? 900 : duration);",
)
NO_FIRST_ROW = (
    "ob_fleet.c",
    "row = ob_random_below(random, rules->board->size);",
    "row = 1 + ob_random_below(random, rules->board->size - 1);",
)


def firmware(folder, file, old, new):
    return seed_bug(Bug("", "", "", [{"file": f"oceanbattle/{file}", "old": old, "new": new}]), folder / "firmware")


def test_a_seed_fixes_the_work_and_the_risk_is_stated(rig):
    first, second = (json.loads(rig("soak", "--case", "search-6", "--json", "-n1").out)["tests"][0] for _ in range(2))
    assert first["outcome"] == "passed"
    assert (first["shots"], first["heat_maps"]) == (second["shots"], second["heat_maps"])
    assert 0 < first["false_alarm"] < 1e-10


def test_a_failure_leaves_a_scenario_that_fails_only_on_that_firmware(rig, tmp_path, monkeypatch):
    monkeypatch.setattr(shrinking, "SECONDS_EACH", 1)
    faulty = firmware(tmp_path, *SHORT_TIMER)
    done = rig("soak", "--case", "uptime-solo", "--firmware", faulty, "--json")
    assert done.status == 1
    scenario = json.loads(done.out)["tests"][0]["scenario"]
    assert (rig("run", scenario, "--firmware", faulty).status, rig("run", scenario).status) == (1, 0)


def test_a_row_that_layouts_never_use_is_a_ruling_with_a_heat_map(rig, tmp_path):
    words = ("soak", "--case", "layouts-6", "--firmware", firmware(tmp_path, *NO_FIRST_ROW))
    done = rig(*words)
    assert done.status == 1
    assert "PLACE-2 (ruling)" in done.err + done.out
    assert (tmp_path / "reports/soak/report.html").read_text().count('<td class="never"') == 6
    assert rig(*words, "--manual-only").status == 0


def test_bad_input_is_refused(rig):
    assert 'did you mean "volumes"' in rig("soak", "--case", "volume").err
    assert rig("soak", "--seconds", "nan").status == 2


def test_rounds_fold_into_one_run_that_keeps_a_failure():
    def run(*tests):
        return Run("rig soak", "p", "P", 0, (), tests)

    passed = Result("a", "a", "passed", checks={"X": 1}, shots=2)
    failed, unplayed = Result("b", "b", "failed"), replace(passed, outcome="skipped")
    whole = rounds.folded(rounds.folded(run(passed, failed), run(passed)), run(unplayed))
    assert (whole.verdict, whole.shots, whole.tests[0].checks) == ("FAIL", 4, {"X": 2})
    assert rounds.still_to_play(whole) == ["a"]
    assert rounds.still_to_play(run(replace(passed, false_alarm=6e-7))) == []
