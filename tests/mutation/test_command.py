"""`rig mutate` on the real firmware, with one game and one scenario for its checks."""

import json
import shutil
from dataclasses import replace

import pytest

from rig.cli import main
from rig.core.bundled import FIRMWARE
from rig.core.errors import BenchError
from rig.harness.product import load_product
from rig.mutation.coverage import find_gcov
from rig.mutation.mutants import find_mutants
from rig.mutation.trial import MutantRunner
from rig.products.oceanbattle import OceanBattle

pytestmark = pytest.mark.skipif(find_gcov() is None, reason="it needs gcc and gcov")

SCENARIO = "name: Louder\nsteps:\n  - host: turn dial 1\n  - expect: {host: {screen: VOLUME 6}}\n"
# Each line's fate is known. The firmware calls this once, as it starts.
PROBE = """
static volatile int one = 1, zero, sink;
enum { SPARE = 7 };
static void unreached(void) { sink = 2; }
static void unseen(void) { sink = 3; /* </code><script>alert(1)</script> */ }
static void hangs(void) { while (one < 1) sink++; }
static void invalid(int *first, int *last) { sink = (int)(last - first); }
static void probe(void) { int cell; if (zero) unreached(); unseen(); hangs(); invalid(&cell, &cell); }
"""


@pytest.fixture(scope="module")
def project(tmp_path_factory):
    folder = tmp_path_factory.mktemp("project")
    shutil.copytree(FIRMWARE, folder / "firmware")
    (folder / "louder.yaml").write_text(SCENARIO)
    (folder / "firmware/oceanbattle/probe.h").write_text(PROBE)
    edit(
        folder / "firmware/oceanbattle/ob_console.c",
        "static void init(void)\n{",
        '#include "probe.h"\nstatic void init(void)\n{ probe();',
    )
    return folder


def edit(path, old, new):
    assert old in path.read_text()
    path.write_text(path.read_text().replace(old, new))


@pytest.fixture
def mutate(project, tmp_path, monkeypatch, capsys):
    game = next(case for case in load_product("oceanbattle").cases() if case.id == "6x6-solo-default")
    monkeypatch.setattr(OceanBattle, "cases", lambda _: [game])
    monkeypatch.setenv("RIG_CACHE", str(project / "cache"))
    (project / "firmware/mutation/oceanbattle.yaml").write_text("groups: {game: oceanbattle/*, port: testport/*}")

    def run(*words, status=0, out="out", firmware=project / "firmware", scenario=project / "louder.yaml"):
        places = ["--firmware", firmware, "--scenarios", scenario, "--out", tmp_path / out]
        assert main(["mutate", "--json", "--jobs", "1", *map(str, [*places, *words])]) == status
        printed, run.said = capsys.readouterr()
        if printed:
            stored = json.loads((tmp_path / out / "mutation.json").read_text())
            assert json.loads(printed).items() <= stored.items()
            assert stored["mutants"] == stored["killed"] + stored["survived"] + stored["equivalent"]
            return stored
        return None

    return run


def mutant(project, file, after):
    found = find_mutants(file, (project / "firmware" / file).read_bytes())
    return next(each.id for each in found if after in each.after and after not in each.before)


def only(project, *changes):
    return [word for file, after in changes for word in ("--only", mutant(project, file, after))]


UNSEEN = ("oceanbattle/probe.h", "sink = 4")
LOUDER = ("oceanbattle/ob_style.h", "OB_FIRST_VOLUME = 6")
CHANGES = [
    UNSEEN,
    LOUDER,
    ("oceanbattle/probe.h", "SPARE = 8"),
    ("oceanbattle/probe.h", "sink = 1"),
    ("oceanbattle/probe.h", "one <= 1"),
    ("oceanbattle/probe.h", "last + first"),
    ("oceanbattle/ob_random.h", "0x9e3779bau"),
]


def test_each_mutant_gets_its_own_fate(project, mutate):
    run = mutate(*only(project, *CHANGES))
    results = {each["id"]: each for each in run["results"]}
    unseen, louder, spare, unreached, hangs, invalid, random = (results.get(mutant(project, *c)) for c in CHANGES)
    assert louder["outcome"] == "killed"
    assert louder["requirement"] in OceanBattle.requirements
    assert (hangs["requirement"], "hung" in hangs["detail"]) == ("ALIVE", True)
    assert (spare["outcome"], spare["labelled"]) == ("equivalent", "the compiler")
    assert [each["why"] for each in (unseen, unreached, random)] == ["unseen", "unreached", "accepted"]
    assert (invalid, run["not_compiled"]) == (None, 1)
    assert (run["mutants"], run["raw_score"], run["score"]) == (6, pytest.approx(100 * 2 / 6), 40)
    assert "sink = [3 → 4];" in mutate.said
    probe = run["coverage"]["oceanbattle/probe.h"]
    assert (probe["lines_missed"], probe["branches_missed"]) == ([4], [6, 8])


def test_the_page_shows_a_survivor_as_a_diff_and_source_stays_text(project, mutate, page, tmp_path):
    mutate(*only(project, UNSEEN, LOUDER))
    page.goto((tmp_path / "out/report.html").as_uri())
    assert page.inner_text("h1") == "The rig killed 1 of 2 mutants: 50.0%"
    assert (page.inner_text(".old del"), page.inner_text(".new ins")) == ("3", "4")
    assert "<script>alert(1)</script>" in page.inner_text(".new")


def test_a_label_excuses_a_survivor_but_never_hides_a_kill(project, mutate):
    names = [mutant(project, *UNSEEN), mutant(project, *LOUDER), "gone.c:f:123456"]
    (project / "firmware/mutation/oceanbattle.yaml").write_text(
        "groups: {game: oceanbattle/*}\nlabelled: model-labelled\n"
        f"equivalents:\n- reason: Nothing reads it.\n  kind: free\n  mutants: {json.dumps(names)}"
    )
    run = mutate(*only(project, UNSEEN, LOUDER))
    assert (run["killed"], run["equivalent"], run["raw_score"], run["score"]) == (1, 1, 50, 100)
    assert (run["free"], run["strict_score"]) == (1, 50)
    assert (run["wrong_labels"], run["stale_labels"]) == (names[1:2], names[2:])


def test_a_sample_resumes_and_a_fresh_one_shares_nothing_with_it(mutate, tmp_path, monkeypatch):
    def ids(run):
        return {each["id"] for each in run["results"]}

    first = mutate("--only", "ob_menus.c", "--sample", 3, "--jobs", 2, out="first")
    fresh = mutate("--only", "ob_menus.c", "--sample", 2, "--exclude", tmp_path / "first")
    assert (first["mutants"], fresh["mutants"], ids(first) & ids(fresh)) == (3, 2, set())
    monkeypatch.setattr(MutantRunner, "judge", None)
    assert mutate("--only", "ob_menus.c", "--sample", 3) == first


def test_a_kill_by_a_ruling_is_not_reused_under_manual_only(project, mutate, tmp_path):
    (quiet := tmp_path / "quiet.yaml").write_text("name: Quiet\nsteps: [wait: 1 s]\n")
    assert mutate(*only(project, LOUDER), scenario=quiet)["killed"] == 1
    assert mutate(*only(project, LOUDER), "--manual-only", scenario=quiet)["killed"] == 0


def test_only_the_survivors_are_tried_again(project, mutate, tmp_path):
    mutate(*only(project, UNSEEN, LOUDER), "--min-score", 95, status=1, out="first")
    mutate("--survivors", tmp_path / "first", out="first", status=2)
    again = mutate("--survivors", tmp_path / "first")
    assert [each["id"] for each in again["results"]] == [mutant(project, *UNSEEN)]


def test_an_error_of_the_rig_is_no_kill_and_a_changed_scenario_voids_old_verdicts(
    project, mutate, tmp_path, monkeypatch
):
    random = only(project, ("oceanbattle/ob_random.h", "0x9e3779bau"))
    assert mutate(*random)["results"][0]["why"] == "accepted"
    [game], played = OceanBattle.cases(None), tmp_path / "played"

    def breaks_after_the_first_time(stand):
        if played.exists():
            raise BenchError("a cable fell out")
        played.touch()
        game.play(stand)

    monkeypatch.setattr(OceanBattle, "cases", lambda _: [replace(game, play=breaks_after_the_first_time)])
    scenario = project / "louder.yaml"
    scenario.write_text(SCENARIO + "  - wait: 1 s\n")
    try:
        run = mutate(*random)
    finally:
        scenario.write_text(SCENARIO)
    assert (run["killed"], run["errors"], run["results"][0]["detail"]) == (0, 1, "a cable fell out")


def test_firmware_that_already_fails_gets_no_score(project, mutate, tmp_path):
    shutil.copytree(project / "firmware", tmp_path / "broken")
    edit(tmp_path / "broken/oceanbattle/ob_style.h", "OB_FIRST_VOLUME = 5", "OB_FIRST_VOLUME = 4")
    mutate("--sample", 1, out="out")
    assert mutate("--sample", 1, firmware=tmp_path / "broken", status=1) is None
    assert "the unmutated firmware fails" in mutate.said
    assert not (tmp_path / "out/report.html").exists()


@pytest.mark.parametrize(
    ("words", "message"),
    [
        (["--group", "gaem"], 'did you mean "game"?'),
        (["--only", "nowhere.c"], 'no mutant matches "nowhere.c"'),
        (["--only", "ob_menus.c", "--group", "port"], "no mutant is left"),
        (["--survivors", __file__], "this is not the mutation.json"),
    ],
)
def test_bad_input_is_refused_before_anything_is_built(mutate, words, message):
    mutate(*words, status=2)
    assert message in mutate.said
