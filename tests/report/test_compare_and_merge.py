import json
from dataclasses import replace

import pytest

from rig.cli import main
from rig.core.results import Shard, Spread
from rig.report.summary import read_run, summary


@pytest.fixture(scope="module")
def shards(tmp_path_factory, small):
    folders = [tmp_path_factory.mktemp("shard") for _ in range(3)]
    for number, out in enumerate(folders, 1):
        assert main(["matrix", *small, "--trace", "--shard", f"{number}/3", "--out", str(out)]) == 0
    return folders


@pytest.fixture
def altered(tmp_path):
    def write(folder, **changes):
        path = tmp_path / "altered.json"
        path.write_text(summary(replace(read_run(folder), **changes)))
        return path

    return write


def test_merged_shards_are_the_whole_run(rig, shards, passing, tmp_path):
    assert rig("merge", *reversed(shards), "--out", "all").status == 0
    merged, whole = read_run(tmp_path / "all"), read_run(passing)
    assert [replace(test, seconds=0) for test in merged.tests] == [replace(test, seconds=0) for test in whole.tests]
    for test in merged.tests:
        assert (tmp_path / "all" / test.trace).read_bytes() == (passing / test.trace).read_bytes()


def test_a_missing_shard_leaves_no_verdict(rig, shards, tmp_path):
    done = rig("merge", shards[0], shards[2], "--out", "all")
    assert (done.status, "missing: shard 2/3" in done.out) == (3, True)
    assert 'errors="1"' in (tmp_path / "all/junit.xml").read_text()


def test_a_shard_that_broke_before_its_first_test_leaves_no_verdict(rig, shards, altered):
    done = rig("merge", *shards[:2], altered(shards[2], tests=(), plan="", bench=None, trouble="no port"))
    assert (done.status, "shard 3/3: no port" in done.out) == (3, True)


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({"shard": Shard(1, 3)}, "shard 1/3 is given twice"),
        ({"shard": Shard(3, 4)}, "number of shards is 4, not 3"),
        ({"shard": None}, "no shard"),
        ({"seed": 8}, "seed is 8, not 7"),
        ({"plan": "other"}, "profile, clips or faults differ"),
    ],
)
def test_a_doubled_or_foreign_shard_is_refused(rig, shards, altered, changes, cause):
    done = rig("merge", *shards[:2], altered(shards[2], **changes))
    assert (done.status, cause in done.err) == (2, True)


def test_a_shard_of_other_firmware_or_another_selection_is_refused(rig, shards, altered, small):
    bench = replace(read_run(shards[2]).bench, builds=("other", "other"))
    assert "firmware is other" in rig("merge", *shards[:2], altered(shards[2], bench=bench)).err
    assert rig("matrix", *small, "-k", "duel or salvo", "--shard", "3/3", "--out", "narrower").status == 0
    assert rig("merge", *shards[:2], "narrower").status == 2


def test_a_merge_does_not_replace_a_shard(rig, shards):
    assert rig("merge", *shards, "--out", shards[0]).status == 2
    assert read_run(shards[0]).shard == (1, 3)


def test_a_merge_copies_no_file_but_a_trace(rig, shards, altered, tmp_path):
    (tmp_path / "private").write_text("mine")
    tests = tuple(replace(test, trace="private") for test in read_run(shards[2]).tests)
    assert rig("merge", *shards[:2], altered(shards[2], tests=tests), "--out", "all").status == 0
    assert len(list(tmp_path.glob("all/traces/*"))) == 3


def test_compare_tells_newly_failing_from_mended_and_still_failing(rig, passing, failing):
    ids = [test.id for test in read_run(passing).tests]
    for before, after, status, kind in [
        (passing, failing, 1, "newly_failing"),
        (failing, passing, 0, "mended"),
        (failing, failing, 0, "still_failing"),
    ]:
        done = rig("compare", before, after, "--json")
        changes = json.loads(done.out)
        assert (done.status, {name: each for name, each in changes["tests"].items() if each}) == (status, {kind: ids})
        assert read_run(failing).tests[0].broke.id in changes["requirements"][kind]


def test_compare_notices_what_is_no_longer_checked(rig, passing, altered):
    tests = read_run(passing).tests
    done = rig("compare", passing, altered(passing, tests=(replace(tests[0], outcome="skipped"), *tests[1:3])))
    assert done.status == 3
    assert "no longer checked" in done.out
    assert f"2 tests: {tests[0].id}, {tests[3].id}" in done.out


def test_compare_lists_the_durations_that_moved(rig, passing, altered, tmp_path):
    def lasting(aim):
        durations = {"aim": Spread(1, aim, aim, aim), "beat": Spread(1, 400, 400, 400)}
        path = altered(passing, tests=tuple(replace(test, durations=durations) for test in read_run(passing).tests))
        return path.rename(tmp_path / f"{aim}.json")

    done = rig("compare", lasting(5000), lasting(5400), "--json")
    assert (done.status, json.loads(done.out)["durations"]) == (0, [{"name": "aim", "before": 5000, "after": 5400}])
    assert "moved" not in rig("compare", "5000.json", "5400.json", "--tolerance", "10%").out


@pytest.mark.parametrize(
    "text", ["", "[]", "{", "[" * 100_000, '{"format": 2, "tests": []}', '{"format": 1, "tests": 3}'], ids=range(6)
)
def test_what_is_no_summary_gets_one_message(rig, passing, tmp_path, text):
    (tmp_path / "odd.json").write_text(text)
    done = rig("compare", passing, "odd.json")
    assert (done.status, done.err.count("\n"), done.err[:13]) == (2, 1, "rig: odd.json")
