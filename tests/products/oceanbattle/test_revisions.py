"""The next revision of the manual needs no Python: a profile says what changed, and all the tests follow."""

import pytest

from rig.core.errors import UnsupportedError, WayLostError
from rig.core.findings import UnitFailure
from rig.harness.product import load_product
from rig.harness.stand import Stand
from rig.scenarios.script import parse_scripts
from tests.support.consoles import CONSOLES, bench_of, learn
from tests.support.ocean_edits import consoles_of, edited_firmware, edited_profile, findings, play_the_library

# Only the matrix's own cases can check these on any console.
BEYOND_A_SCENARIO = {"START-5", "SOLO-2"}

GERMAN = {
    "YOUR SHOTS": "DEINE SCHUESSE",
    "YOUR FLEET": "DEINE FLOTTE",
    "ALREADY FIRED": "SCHON BESCHOSSEN",
    "STAND BY FOR OTHER PLAYER": "WARTE AUF DEN GEGNER",
    "SHIPS MUST BE IN A STRAIGHT LINE": "SCHIFFE MUESSEN GERADE SEIN",
    "YOU SANK THEIR ": "VERSENKT ",
    "THEY SANK YOUR ": "VERLOREN ",
    "YOU WIN": "GEWONNEN",
    "LINK LOST": "KEINE VERBINDUNG",
    "WAITING FOR HOST": "BITTE WARTEN",
    "PRESS DIAL TO START": "ZUM START DRUECKEN",
    "ONE-HIT SINK": "EIN TREFFER",
    "SALVO": "SALVE",
    "TWO PLAYERS": "ZWEI SPIELER",
    "NEW GAME": "NEUES SPIEL",
}
# For each: the case that shows it, the edits to the firmware, those to the profile, and the revision's own keys.
REVISIONS = {
    "a 9 x 9 board": (
        "9x9-duel-salvo",
        [
            ("ob_rules.c", "    {10, 5,", "    {9, 3, {OB_FRIGATE, OB_DESTROYER, OB_TORPEDO_BOAT}},\n    {10, 5,"),
            ("ob_words.c", '{4, {{6, "6 X 6"}, {8, "8 X 8"},', '{5, {{6, "6 X 6"}, {8, "8 X 8"}, {9, "9 X 9"},'),
        ],
        [("8: 8 X 8,", "8: 8 X 8, 9: 9 X 9,")],
        "boards: {9: [Frigate, Destroyer, Torpedo Boat]}",
    ),
    "a ninth ship": (
        "12x12-duel-salvo",
        [
            ("ob_rules.h", "OB_MAX_SHIPS = 8", "OB_MAX_SHIPS = 9"),
            ("ob_rules.h", "    OB_TORPEDO_BOAT,", "    OB_TORPEDO_BOAT,\n    OB_CORVETTE,"),
            ("ob_rules.c", "[OB_TORPEDO_BOAT] = 2,", "[OB_TORPEDO_BOAT] = 2, [OB_CORVETTE] = 3,"),
            ("ob_rules.c", "{12, 8,", "{12, 9,"),
            ("ob_rules.c", "OB_TORPEDO_BOAT}},\n};", "OB_TORPEDO_BOAT, OB_CORVETTE}},\n};"),
            ("ob_words.c", '"TORPEDO BOAT",', '"TORPEDO BOAT", [OB_CORVETTE] = "CORVETTE",'),
        ],
        [],
        "ships: {Corvette: 3}, boards: {12: [Mega Carrier, AntiSub Cruiser, Battleship, Frigate, Submarine, Destroyer,"
        " Patrol Boat, Torpedo Boat, Corvette]}",
    ),
    "a renamed ship": (
        "6x6-duel-default",
        [("ob_words.c", '"PATROL BOAT"', '"CUTTER"')],
        [],
        "names: {Patrol Boat: CUTTER}",
    ),
    "German texts": (
        "6x6-duel-salvo+one-hit-sink",
        [("ob_words.c", f'"{old}', f'"{new}') for old, new in {**GERMAN, "SUBMARINE": "U-BOOT"}.items()],
        [(f": {old}", f": {new}") for old, new in GERMAN.items()],
        "names: {Submarine: U-BOOT}",
    ),
}


@pytest.mark.parametrize(("case", "edits", "lines", "keys"), REVISIONS.values(), ids=REVISIONS)
def test_a_revision_passes_on_its_own_firmware_alone(ocean, consoles, tmp_path, case, edits, lines, keys):
    revised = load_product(profile=edited_profile(tmp_path, *lines, more=f"revision: {{name: Rev E, {keys}}}\n"))
    assert (revised.revision, revised.warnings) == ("Rev E", ())
    with consoles_of(revised, edited_firmware(tmp_path, *edits)) as bench:
        assert findings(revised, bench, case, case.replace("duel", "solo")) == [[], []]
        assert play_the_library(revised, bench) == set(ocean.requirements)
    with pytest.raises((UnitFailure, WayLostError)):  # lost, if it is a board that the menu lacks
        Stand(revised, consoles, 1).play(next(each for each in revised.cases() if each.id == case))


def test_the_report_names_the_revision(rig, small, summary, tmp_path):
    done = rig(
        "matrix", *small, "--profile", edited_profile(tmp_path, more="revision: {name: Rev E}\n"), "--out", "out"
    )
    assert (done.status, summary(tmp_path / "out")["revision"]) == (0, "Rev E")
    assert "Rev E" in (tmp_path / "out" / "report.html").read_text("utf-8")


def test_the_library_covers_the_manual_with_no_ruling(consoles):
    product = load_product(manual_only=True)
    manual = {name for name, each in product.requirements.items() if each.kind == "manual"}
    assert manual - play_the_library(product, consoles) == BEYOND_A_SCENARIO


@pytest.mark.parametrize(
    ("step", "reason"),
    [("expect: {host: {no message: link lost}}", "no text for"), ("expect: {host: {sound: hit}}", "names no clip")],
)
def test_a_scenario_that_names_what_the_profile_lacks_is_not_run(consoles, tmp_path, step, reason):
    (path := tmp_path / "bare.yaml").write_text("product: oceanbattle\nsigns: {title: OCEANBATTLE}\n")
    product = load_product(profile=path)
    [script] = parse_scripts(product, f"steps:\n  - {step}\n")
    with pytest.raises(UnsupportedError, match=reason):
        Stand(product, consoles, 1).play(script)


@pytest.mark.parametrize("console", CONSOLES, ids=lambda path: path.name)
def test_the_library_covers_the_manual_on_another_makers_console(console, monkeypatch):
    monkeypatch.setenv("CFLAGS", "-O0")
    with bench_of(console) as bench:
        product, _ = learn(bench)
        manual = {name for name, each in product.requirements.items() if each.kind == "manual"}
        assert manual - play_the_library(product, bench) == BEYOND_A_SCENARIO
