"""`rig diff` on copies of the firmware with known changes."""

import json
import shutil

import pytest

from rig.core.bundled import FIRMWARE
from rig.firmware.build import build_for_host

AMPLE = ("--seconds", 3600)  # so that no result depends on the machine's speed


def changed(folder, *edits):
    shutil.copytree(FIRMWARE, folder)
    for file, old, new in edits:
        source = (folder / file).read_text()
        assert old in source
        (folder / file).write_text(source.replace(old, new))
    return folder


def kinds(done):
    assert done.status == 1, done.err
    return [test for test in json.loads(done.out)["tests"] if test["outcome"] == "failed"]


def test_a_build_is_the_same_as_its_copy(rig, tmp_path):
    done = rig("diff", FIRMWARE, changed(tmp_path / "copy"), "-k", "9-link/s", *AMPLE)
    assert (done.status, done.out[:5]) == (0, "SAME:")


def test_each_kind_of_change_is_told_once_with_its_shortest_scenario(rig, tmp_path):
    new = changed(
        tmp_path / "new",
        ("oceanbattle/ob_words.c", "PRESS DIAL TO START", "PUSH <b> TO START"),
        ("oceanbattle/ob_style.h", "0x00003C", "0x000040"),
        ("oceanbattle/ob_style.h", "OB_AIM_MS = 5000", "OB_AIM_MS = 5300"),
        ("oceanbattle/ob_play.c", "(clip, console->volume)", "(clip, console->volume - 1)"),
    )
    found = kinds(rig("diff", FIRMWARE, new, "-k", "4-firing", "--json", *AMPLE))
    by_id = {test["broke"][0]: test for test in found}
    assert sorted(test["broke"][0] for test in found) == ["SAME-LIGHTS", "SAME-SOUND", "SAME-TEXT", "SAME-TIMING"]
    assert "5 s until the lights change → 5.3 s" in by_id["SAME-TIMING"]["title"]
    assert "|PRESS DIAL TO START    |PUSH <b> TO START" in by_id["SAME-TEXT"]["message"]
    assert (tmp_path / by_id["SAME-TEXT"]["scenario"]).read_text().count("- console") == 1
    assert "<b> TO START" not in (tmp_path / "reports/diff/report.html").read_text()
    assert rig("run", by_id["SAME-TIMING"]["scenario"]).status == 0


def test_a_change_of_behaviour_is_told_without_all_that_follows_from_it(rig, tmp_path):
    edit = (
        "oceanbattle/ob_play.c",
        "        aim(console, OB_NO_CELL);\n    } else if",
        "        aim(console, cell);\n    } else if",
    )
    new = changed(tmp_path / "new", edit)
    [kind] = kinds(rig("diff", FIRMWARE, new, "-k", "stray-press-cancels", "--json", *AMPLE))
    assert kind["broke"][0] == "SAME-LIGHTS"


def test_other_random_streams_are_named_and_the_rest_is_still_compared(rig, tmp_path):
    new = changed(
        tmp_path / "new",
        ("oceanbattle/ob_random.h", "0x85EBCA6Bu", "0x85EBCA6Du"),
        ("oceanbattle/ob_words.c", "ALREADY FIRED", "ALREADY FIRED!"),
        ("oceanbattle/ob_words.c", "SELECT BOARD", "PICK A BOARD"),
    )
    found = kinds(rig("diff", FIRMWARE, new, "-k", "4-firing", "--json", *AMPLE))
    assert found[0]["title"] == "the builds' random streams differ"
    assert 'text: "SELECT BOARD" → "PICK A BOARD"' in [test["title"] for test in found]
    assert {test["broke"][0] for test in found[1:]} == {"SAME-TEXT"}


def test_the_talking_console_s_reworded_line_is_one_kind(rig, tmp_path):
    new = changed(tmp_path / "new", ("advanced-mission/am_script.c", "INPUT SKILL LEVEL", "INPUT SKILL GRADE"))
    [kind] = kinds(rig("diff", FIRMWARE, new, "--product", "advanced-mission", "-k", "computer/", "--json", *AMPLE))
    assert "INPUT SKILL GRADE" in kind["title"]


def test_other_times_for_the_link_s_frames_are_one_kind(rig, tmp_path):
    new = changed(tmp_path / "new", ("oceanbattle/ob_link.c", "RETRY_MS = 90", "RETRY_MS = 70"))
    [kind] = kinds(rig("diff", FIRMWARE, new, "-k", "is-lost", "--json", *AMPLE))
    assert kind["title"].startswith("timing on a troubled link")


@pytest.mark.parametrize("instead", ["__builtin_trap();", "if (hal_now() == HAL_NEVER) draw(console);"])
def test_a_build_that_does_not_start_is_named(rig, tmp_path, instead):
    done = rig("diff", FIRMWARE, changed(tmp_path / "new", ("oceanbattle/ob_console.c", " draw(console);", instead)))
    assert done.status == 1
    assert "NEW (" in done.err
    assert "does not start" in done.err


def test_builds_of_two_products_are_refused(rig, tmp_path):
    units = [{"driver": "process", "command": [str(build_for_host("advanced-mission")[0])]}] * 2
    (tmp_path / "talking.yaml").write_text(json.dumps({"format": 1, "units": units}))
    done = rig("diff", FIRMWARE, "talking.yaml")
    assert done.status == 2
    assert "NEW (talking.yaml) cannot be compared: console 1 runs advanced-mission, not oceanbattle" in done.err


@pytest.mark.parametrize("words", [("nowhere/",), ("missing.yaml",), (".",), (FIRMWARE, "-k", "no such test")])
def test_bad_input_is_refused(rig, words):
    done = rig("diff", FIRMWARE, *words)
    assert (done.status, done.out) == (2, "")
