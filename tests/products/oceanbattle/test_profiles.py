"""A profile cannot weaken the manual, and docs/profiles.md explains all that it can say."""

import re
from pathlib import Path
from typing import get_args

import pytest

from rig.harness.product import load_product
from rig.products.oceanbattle.profile import file, read_profile
from rig.products.oceanbattle.profile.values import BEATS, LOOKS, WAYS, Durations, Tolerances, Way
from tests.support.ocean_edits import consoles_of, edited_firmware, edited_profile, findings

PAGE = (Path(__file__).parents[3] / "docs" / "profiles.md").read_text("utf-8")


@pytest.mark.parametrize(
    ("line", "edit", "warning", "requirement"),
    [
        (("aim: 5 s", "aim: 8 s"), ("ob_style.h", "AIM_MS = 5000", "AIM_MS = 8000"), "4 to 6 s", "FIRE-5"),
        (("YOUR SHOTS", "FIRE AWAY"), ("ob_words.c", "YOUR SHOTS", "FIRE AWAY"), "add a revision", "VIEW-1"),
        (
            ('"#FFC000", blink: 500', '"#00FFFF", blink: 500'),
            ("ob_style.h", "FFC000, 500", "00FFFF, 500"),
            "yellow",
            "FIRE-2",
        ),
    ],
    ids=["an aim of eight seconds", "a text of the manual reworded", "a cyan aim"],
)
def test_a_profile_that_matches_a_defect_is_warned_of_and_the_defect_fails(tmp_path, line, edit, warning, requirement):
    product = load_product(profile=edited_profile(tmp_path, line))
    [told] = product.warnings
    assert re.search(rf"profile\.yaml:\d+: .*{warning}", told)
    with consoles_of(product, edited_firmware(tmp_path, edit)) as bench:
        found = findings(product, bench, *(case.id for case in product.cases()[:12]))
    assert (requirement, "manual") in {each.requirement[:2] for case in found for each in case}


def test_a_tolerance_that_would_take_any_colour_is_refused(rig, tmp_path):
    done = rig("matrix", "--profile", edited_profile(tmp_path, ("hue: 0.1", "hue: 10")))
    assert done.status == 2
    assert re.search(r"profile\.yaml:\d+: .*0\.3", done.err)


def test_every_key_is_in_the_docs(ocean):
    menus = ocean.profile.menus
    keys = {
        *("format", "product", *file.SECTIONS, *file.SETTINGS, *file.ITEMS, *file.ROUTES, *file.SIGNS, *file.TEXTS),
        *(*BEATS, *LOOKS, *WAYS, *Durations._fields, *Tolerances._fields, *get_args(Way), *menus),
        *(way for ways in WAYS.values() for way in ways),
        *(item for menu in menus.values() for item in menu),
        *(f"{{{blank}}}" for blanks in file.BLANKS.values() for blank in blanks),
        *("name", "ships", "boards", "names", "way", "item", "level", "set", "colour", "blink", "pulse"),
    }
    assert keys - set(re.findall(r"`([^`\n]+)`", PAGE)) == set()


def test_the_examples_in_the_docs_make_one_profile():
    profile = read_profile("".join(re.findall(r"```yaml\n(.*?)```", PAGE, re.DOTALL)), "profiles.md")
    assert (profile.manual.revision, profile.warnings) == ("Rev E", ())
    assert profile.manual.fleets[9][-1] == "Corvette"
