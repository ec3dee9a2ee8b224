"""Each check of the link rejects a faulty unit, and blames the link for nothing else."""

import pytest

from rig.core.findings import UnitFailure
from rig.harness.stand import Stand
from rig.scenarios.script import library, load_scripts
from tests.support.bugs import bugs, seed_bug
from tests.support.ocean_edits import consoles_of, edited_firmware, findings

BUGS = {bug.id: bug for bug in bugs("oceanbattle")}
CASES = ("link-noise", "link-outages", "link-restarts")


@pytest.mark.parametrize(
    ("bug", "case"),
    [
        ("lost-news-is-skipped", "link-noise"),
        ("link-lost-after-6-s", "link-outages"),
        ("restart-goes-unnoticed", "link-restarts"),
    ],
)
def test_the_matrix_catches_a_bug_of_the_link(ocean, tmp_path, bug, case):
    with consoles_of(ocean, seed_bug(BUGS[bug], tmp_path)) as bench:
        [found] = findings(ocean, bench, case)
    assert BUGS[bug].requirement in [each.requirement.id for each in found]


def test_a_bug_of_the_game_is_not_put_down_to_the_link(ocean, tmp_path):
    with consoles_of(ocean, edited_firmware(tmp_path, ("ob_words.c", '"YOUR FLEET"', '"YOUR FLEET!"'))) as bench:
        for found in findings(ocean, bench, *CASES):
            assert found
            assert not any(each.requirement.id.startswith("LINK") for each in found)


@pytest.mark.parametrize(
    ("edit", "scenario", "saw"),
    [
        (("ob_frame.c", "reader->count < sizeof reader->bytes", "true"), "stray-bytes", "crashed"),
        (("ob_link.c", "RETRY_MS = 90", "RETRY_MS = 9"), "traffic-in-an-outage", "1,1"),
        (("ob_link.c", "HOST || frame->role == OB_GUEST;", "HOST;"), "quiet-link", "it still stands by"),
        (("ob_link.c", "(link) < OB_NEWS_PER_FRAME ?", "(link) > OB_NEWS_PER_FRAME ?"), "quiet-link", "PLACE YOUR"),
    ],
)
def test_the_library_fails_a_faulty_link(ocean, tmp_path, edit, scenario, saw):
    [script] = load_scripts(ocean, [library(ocean) / "9-link" / f"{scenario}.yaml"])
    with consoles_of(ocean, edited_firmware(tmp_path, edit)) as bench, pytest.raises(UnitFailure) as caught:
        Stand(ocean, bench, 1).play(script)
    assert saw in caught.value.finding.saw
