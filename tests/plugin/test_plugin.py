import shlex

import pytest

TESTS = """
import pytest
from rig.core.errors import BenchError
from rig.core.events import Death, Observation

def dies_unseen(stand):
    # A death that the bench reports only when it is next asked.
    session, run = stand.sessions[-1], stand.bench.run
    def once(until):
        del stand.bench.run
        return [*run(until), Observation(session.now, 0, 0, "death", Death("it crashed"))]
    stand.bench.run = once

def test_aim_fades(duel):
    duel.host.press("B2")
    assert duel.host.key("B2").looks("flashing yellow")
    duel.wait(seconds=6)
    assert duel.host.key("B2").looks("water")

@pytest.mark.rig(board=8, rules="salvo")
def test_settings(solo):
    assert solo.host.key("H8").looks("water") and solo.host.shows("SHOTS LEFT: 4")

def test_plain_assertion(solo):
    assert solo.host.key("B2").looks("hit")

def test_pytest_fail(solo):
    pytest.fail("I say so")

def test_swallowed_finding(solo, stand):
    with pytest.raises(AssertionError):
        stand.fail("FIRE-4", "this", "that")

def test_finding_then_skip(solo, stand):
    with pytest.raises(AssertionError):
        stand.fail("FIRE-4", "this", "that")
    pytest.skip("never mind")

def test_late_finding(stand):
    stand.session(1).power(0)
    dies_unseen(stand)

@pytest.fixture
def broken_in_setup(solo, stand):
    dies_unseen(stand)
    solo.wait(ms=1)

def test_finding_in_setup(broken_in_setup):
    pass

def test_bench_trouble(solo):
    raise BenchError("the cable fell out")

def test_mistake(solo):
    {}["key"]

@pytest.mark.rig(bored=8)
def test_bad_setting(solo):
    pass

@pytest.fixture
def breaks_at_teardown():
    yield
    raise OSError("the disk is full")

def test_teardown(solo, breaks_at_teardown):
    pass

def test_beyond_the_bench(stand):
    stand.require(units=3)

@pytest.mark.skip(reason="not today")
def test_marked_skip(solo):
    pass

@pytest.mark.xfail
def test_known_bug(solo, stand):
    stand.fail("FIRE-5", "this", "that")

def test_no_console():
    assert True
"""

OUTCOMES = {
    "test_aim_fades": "passed",
    "test_settings": "passed",
    "test_plain_assertion": "failed",
    "test_pytest_fail": "failed",
    "test_swallowed_finding": "failed",
    "test_finding_then_skip": "failed",
    "test_late_finding": "failed",
    "test_finding_in_setup": "failed",
    "test_bench_trouble": "error",
    "test_mistake": "error",
    "test_bad_setting": "error",
    "test_teardown": "error",
    "test_beyond_the_bench": "skipped",
    "test_marked_skip": "skipped",
    "test_known_bug": "skipped",
    "test_no_console": "passed",
}


@pytest.fixture(scope="module")
def project(tmp_path_factory, own_pytest, summary):
    folder = tmp_path_factory.mktemp("project")
    (folder / "test_mine.py").write_text(TESTS)
    done = own_pytest(folder, "-rA", "--rig-out=out", "--rig-trace", "--rig-seed=3")
    return folder, done, {test["title"]: test for test in summary(folder / "out")["tests"]}


@pytest.mark.pytest_range
def test_each_way_to_end_blames_the_right_party(project):
    _, done, tests = project
    assert {name: test["outcome"] for name, test in tests.items()} == OUTCOMES
    assert done.status == 1
    for name, outcome in OUTCOMES.items():
        assert outcome == "skipped" or f"{outcome.upper()} test_mine.py::{name}" in done.out


def test_messages_give_the_cause(project, summary):
    folder, _, tests = project
    assert "needs 3 units" in tests["test_beyond_the_bench"]["message"]
    assert 'did you mean "board"' in tests["test_bad_setting"]["message"]
    line = TESTS.splitlines().index("def test_plain_assertion(solo):") + 2
    assert tests["test_plain_assertion"]["message"].endswith(f"test_mine.py:{line}")
    assert tests["test_late_finding"]["broke"][0] == "ALIVE"
    assert summary(folder / "out")["requirements"]["FIRE-5"] == "failed"


def test_only_a_test_that_passed_replays_as_a_pass(project, rig):
    folder, _, tests = project
    traced = {name: test["trace"] for name, test in tests.items() if test["trace"]}
    assert len(traced) == 12
    statuses = {name: rig("replay", folder / "out" / trace).status for name, trace in traced.items()}
    wanted = {name: {"passed": 0, "failed": 1, "error": 3}.get(OUTCOMES[name]) for name in traced}
    assert statuses == wanted | {"test_known_bug": 1}


def test_workers_leave_the_same_results(project, own_pytest, summary):
    folder, _, tests = project
    own_pytest(folder, "-pxdist.plugin", "-n2", "--rig-out=shared", "--rig-seed=3")
    shared = summary(folder / "shared")["tests"]
    assert [(t["outcome"], t["checks"]) for t in shared] == [(t["outcome"], t["checks"]) for t in tests.values()]


def test_the_fixtures_need_no_option(project, own_pytest):
    folder, _, tests = project
    done = own_pytest(folder, *shlex.split(tests["test_late_finding"]["again"])[1:])
    assert done.status == 1
    assert tests["test_late_finding"]["message"] in done.out


def test_a_stand_asked_for_during_the_call_is_judged_too(tmp_path, own_pytest):
    (tmp_path / "test_late.py").write_text(
        "import pytest\n"
        "def test_late(request):\n"
        "    with pytest.raises(AssertionError):\n"
        "        request.getfixturevalue('stand').fail('FIRE-4', 'this', 'that')\n"
    )
    assert own_pytest(tmp_path).status == 1


@pytest.mark.parametrize(
    ("second", "outcomes"),
    [
        ("raise KeyboardInterrupt", ["passed", "cut off", "cut off"]),
        ("pytest.exit('enough', returncode=0)", ["passed", "cut off", "cut off"]),
        (None, ["skipped", "skipped", "skipped"]),
    ],
)
def test_a_run_that_was_stopped_or_all_skipped_never_passes(tmp_path, own_pytest, summary, second, outcomes):
    bodies = ["pass", second, "pass"] if second else ["pytest.skip()"] * 3
    tests = "".join(f"def test_{number}(solo):\n    {body}\n" for number, body in enumerate(bodies))
    (tmp_path / "test_steps.py").write_text(f"import pytest\n{tests}")
    assert own_pytest(tmp_path, "--rig-out=out").status in (2, 3)
    found = summary(tmp_path / "out")
    assert (found["verdict"], [test["outcome"] for test in found["tests"]]) == ("ERROR", outcomes)
    assert 'errors="1"' in (tmp_path / "out/junit.xml").read_text()


def test_an_unrelated_run_loads_nothing_but_the_plugin(tmp_path, own_pytest):
    (tmp_path / "settings.yaml").write_text("name: mine\nsteps: [build]\n")
    (tmp_path / "test_other.py").write_text(
        "import sys\n"
        "def test_modules():\n"
        "    loaded = {name for name in sys.modules if name.split('.')[0] in ('rig', 'yaml', 'msgspec')}\n"
        "    assert loaded <= {'rig', 'rig._aliases', 'rig.plugin', 'rig.plugin.scenarios',\n"
        "                      'rig.plugin.hooks', 'rig.plugin.fixtures', 'rig.core', 'rig.core.errors'}\n"
    )
    done = own_pytest(tmp_path)
    assert (done.status, "1 passed in" in done.out) == (0, True), done.out


@pytest.mark.pytest_range
def test_the_matrix_is_an_ordinary_suite(tmp_path, own_pytest):
    done = own_pytest(tmp_path, "--pyargs", "rig.suites.matrix", "-k", "6x6-solo-default")
    assert (done.status, "1 passed" in done.out) == (0, True)


def test_the_examples_in_the_manual_pass(tmp_path, own_pytest, pytestconfig):
    manual = (pytestconfig.rootpath / "docs/pytest.md").read_text("utf-8")
    (tmp_path / "test_aim.py").write_text("".join(part.split("```")[0] for part in manual.split("```python\n")[1:]))
    done = own_pytest(tmp_path)
    assert (done.status, "6 passed" in done.out) == (0, True), done.out


def test_a_lost_port_is_not_waited_for_again(tmp_path, own_pytest, summary):
    (tmp_path / "test_lost.py").write_text(
        "from rig.drivers.port import PortLostError\n"
        "def test_first(solo):\n"
        "    raise PortLostError('unplugged')\n"
        "def test_second(solo):\n"
        "    pass\n"
    )
    own_pytest(tmp_path, "--rig-out=out")
    ends = [(test["outcome"], test["message"], bool(test["trace"])) for test in summary(tmp_path / "out")["tests"]]
    assert ends == [("error", "unplugged", True), ("error", "unplugged", False)]


@pytest.mark.pytest_range
def test_a_factory_step_runs_under_plain_pytest(tmp_path, own_pytest):
    (tmp_path / "test_steps.py").write_text(
        "def test_good(measure, provision, unit, product, operator):\n"
        "    provision.write('gain', 1.5)\n"
        "    measure('keys', len(product.face.keys), equals=145)\n"
        "    assert not operator.present\n"
        "def test_high(measure): measure('cell', 3.5, 'V', low=2.9, high=3.3)\n"
        "def test_invalid(measure): measure('cell', float('nan'), 'V', low=2.9)\n"
        "def test_refused(unit): unit.refuse('not here')\n"
    )
    out = own_pytest(tmp_path, "-rA").out
    assert "cell was 3.5 V, expected 2.9 to 3.3" in out
    for said in ("PASSED test_steps.py::test_good", "FAILED test_steps.py::test_high", "not here", "1 error"):
        assert said in out
