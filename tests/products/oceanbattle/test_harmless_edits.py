"""A change to what the manual leaves open breaks a ruling, and never the manual."""

import pytest

from rig.harness.product import load_product
from tests.support.ocean_edits import consoles_of, edited_firmware, findings

CASES = ("6x6-duel-default", "6x6-solo-salvo", "8x8-duel-one-hit-sink")
VERSION = ("ob_words.c", '"OCEANBATTLE"', '"OCEANBATTLE V1.2"')
EDITS = {
    "a version number on the title": VERSION,
    "an extra line": (
        "ob_screen.c",
        "    if (console->refused !=",
        '    say(page, "GOOD LUCK");\n    if (console->refused !=',
    ),
    "menus that wrap": (
        "ob_menus.c",
        "turned(console->cursor, detent, menu->count - 1)",
        "(console->cursor + (detent > 0 ? 1 : menu->count - 1)) % menu->count",
    ),
    "a menu that opens on another item": ("ob_menus.c", "cursor = 0;", "cursor = screen == OB_SCREEN_BOARD ? 2 : 0;"),
    "another colour at the reveal": ("ob_style.h", "HAL_STEADY(0xFF00FF)", "HAL_STEADY(0x00FFFF)"),
    "another order at the reveal": ("ob_play.c", "reveal(console, OB_THEM);", "reveal(console, OB_US);"),
    "another volume at power-on": ("ob_style.h", "OB_FIRST_VOLUME = 5", "OB_FIRST_VOLUME = 6"),
    "a hint left out": ("ob_screen.c", "        say(page, OB_TEXTS.start);\n", ""),
}


@pytest.mark.parametrize("edit", EDITS.values(), ids=EDITS)
def test_it_fails_only_as_a_ruling_and_passes_by_the_manual(ocean, edit, tmp_path):
    with consoles_of(ocean, edited_firmware(tmp_path, edit)) as bench:
        found = findings(ocean, bench, *CASES)
        assert {each.requirement.kind for case in found for each in case} == {"ruling"}
        assert findings(load_product(manual_only=True), bench, *CASES) == [[], [], []]


def test_the_games_are_played_on_and_the_difference_is_told_once(rig, small, summary, tmp_path, monkeypatch):
    monkeypatch.setenv("CFLAGS", "-O0")
    done = rig("matrix", *small, "--firmware", edited_firmware(tmp_path, VERSION), "--out", "out")
    assert done.status == 1
    assert done.out.startswith("1 difference from")
    assert done.out.count("V1.2") == 1
    assert all(test["games"] for test in summary(tmp_path / "out")["tests"])
