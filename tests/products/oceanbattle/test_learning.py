"""`rig learn` on consoles that cannot be learned, and in real time."""

from contextlib import closing

import pytest

from rig.harness.product import load_product
from tests.support.ocean_edits import edited_firmware, findings
from tests.support.simulated_host import World, scripted_bench

BLANK = ("ob_screen.c", "page->next_row++, text)", 'page->next_row++, "")')
STUCK = ("ob_menus.c", "console->screen = screen;", "console->screen = OB_SCREEN_TITLE;")
CRASH = ("ob_menus.c", "    ob_placing_begin(console);", "    *(volatile int *)0 = 0;")


@pytest.mark.parametrize(
    ("edit", "status", "words"),
    [
        (BLANK, 1, ["START-1 (manual)", "no text 10 s after power-on"]),
        (STUCK, 3, ["OCEANBATTLE", "routes"]),
        (CRASH, 1, ["SIGSEGV"]),
    ],
    ids=["blank", "never leaves its title", "crashes"],
)
def test_a_console_that_cannot_be_learned_gets_a_clear_message(rig, tmp_path, monkeypatch, edit, status, words):
    monkeypatch.setenv("CFLAGS", "-O0")
    done = rig("learn", "--firmware", edited_firmware(tmp_path, edit), "--out", "learned.yaml")
    assert done.status == status
    assert [each for each in words if each not in done.out + done.err] == []
    assert "pass it with --profile" not in done.out


def test_one_console_is_learned_in_real_time(ocean, consoles, tmp_path):
    progress = []
    with closing(scripted_bench(ocean, World(0), units=1, emulated=False)) as bench:
        lesson = ocean.learn(bench, progress.append)
    assert (lesson.finding, lesson.lost) == (None, "")
    assert len(progress) > 5
    (path := tmp_path / "learned.yaml").write_text(lesson.profile, "utf-8")
    assert findings(load_product(profile=path), consoles, "6x6-solo-salvo", "8x8-solo-fire-again") == [[], []]
