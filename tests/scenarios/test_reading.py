import re
from dataclasses import replace
from pathlib import Path

import jsonschema
import pytest
import yaml
from hypothesis import given, settings
from hypothesis import strategies as st

from rig.core.bundled import SCENARIOS
from rig.core.errors import InputError
from rig.core.events import LinkCondition
from rig.files.yaml import parse_yaml
from rig.harness.product import load_product
from rig.harness.stand import Stand
from rig.scenarios.document import Document, write_document
from rig.scenarios.phrases import read_frames, read_link, read_span, write_link
from rig.scenarios.script import load_scripts, parse_scripts
from rig.scenarios.script.schema import json_schema

DUEL = "given: {board: 6}\nsteps:\n  - wait: 1 s\n"
FLEET = "steps: []\ngiven:\n  fleets:\n    host:\n      Submarine: A1-A3\n      Torpedo Boat: E1-F1\n"


@pytest.mark.parametrize(
    ("step", "cause"),
    [
        ("host: press G2", 'no cell "G2" on a 6×6 board (rows A–F, columns 1–6)'),
        ("host: fire B2 B7", 'no cell "B7" on a 6×6 board'),
        ("host: pres B2", 'unknown verb "pres"; did you mean "press"?'),
        ("hots: press B2", 'did you mean "host"?'),
        ("host: press", "the key is missing"),
        ("host: press dail", 'did you mean "dial"?'),
        ("host: push B2", 'did you mean "press B2"?'),
        ("host: turn dial", "1 to 100 detents"),
        ("host: turn dial 99999", "1 to 100 detents"),
        ("host: choose slavo", 'did you mean "salvo"?'),
        ("host: place Submarin A1-A3", 'did you mean "Submarine"?'),
        ("host: install lunch 1 s", 'did you mean "launch"?'),
        ("host: install launch 0 s", "expected 1 ms to"),
        ("host: press B2 for 2 min", 'use "hold"'),
        ("host: press outside A1", "is on the board"),
        ("host: power up", '"power on"'),
        ("host: []", "the list is empty"),
        ("host:press B2", "needs a space"),
        ("wait: 5", "a time with its unit"),
        ("wait: 1001 h", "0 s to 1000 h"),
        ("link: loose 5%", 'did you mean "lose"?'),
        ("link: lose 0.3", '"lose 20%"'),
        ("link: lose 1,5%", '"lose 20%"'),
        ("link: from console 1", "names no fault"),
        ("link: unplug, from console 3", '"from console 2"'),
        ("expect: {host: {sent: 12}}", '"at most 12 frames"'),
        ("expect: {host: {sent: 12 to 9 frames}}", "smaller number"),
        ("wait until: {host: {sent: none}}", "cannot be waited for"),
        ("expect: {}", "expects nothing"),
        ("expect: {host: {}}", "expects nothing"),
        ("expect: {host: {B2: hit}, guest: {}}", "expects nothing"),
        ("expect: {host: {sceen: A}}", 'did you mean "screen"?'),
        ("expect: {host: {screen: ''}}", "found anywhere"),
        ("expect: {host: {B2: flashing yelow}}", 'did you mean "flashing yellow"?'),
        ("expect: {host: {G2: water}}", "6×6"),
        ("{wait: 1 s, takes: 1 s to 2 s}", '"wait until"'),
        ("{wait until: {host: {B2: hit}}, takes: 1 s}", "a span"),
        ("{host: press B2, guest: press B2}", "one thing"),
    ],
)
def test_a_mistake_in_a_step_names_its_line(ocean, step, cause):
    with pytest.raises(InputError, match=rf"^s.yaml:4: .*{re.escape(cause)}"):
        parse_scripts(ocean, f"{DUEL}  - {step}\n", "s.yaml")


@pytest.mark.parametrize(
    ("text", "line", "cause"),
    [
        ("", 1, "empty"),
        ("name: x", 1, '"steps" is missing'),
        ("steps: []", 1, "no steps"),
        (f"{DUEL}covers: [FIRE-44]", 4, 'did you mean "FIRE-4"'),
        (f"{DUEL}format: 2\nnovelty: 1", 4, "update the rig"),
        (f"{DUEL}product: ocean-batle", 4, 'did you mean "oceanbattle"'),
        (f"{DUEL}product: advanced-mission", 4, "--product advanced-mission"),
        (f"{DUEL}twin: {{board: 8}}", 4, "same configuration"),
        ("steps: []\ngiven:\n  rules: {slavo: on}", 3, 'did you mean "salvo"'),
        ("steps: []\ngiven:\n  rules: {salvo: on, fire again: on}", 3, "cannot both"),
        ("steps: []\ngiven:\n  rules: [salvo, one-hit-sink]", 3, "one rule set or several"),
        ("steps: []\ngiven:\n  until: mode\n  board: 8", 4, "no effect"),
        ("given: {mode: solo}\nsteps:\n  - guest: push dial", 3, "no guest in 6×6 solo"),
        ("given: {mode: solo}\nsteps:\n  - link: unplug", 3, "no link"),
        ("given: {board: [6, 8]}\nsteps:\n  - host: press H8", 3, "6×6"),
        ("given: off\nsteps:\n  - wait: 1 s", 1, "nothing would be tested"),
        (f"{FLEET}      Patrol Boat: A3-B3", 7, "lies on another"),
        (f"{FLEET}      Patrol Boat: C1-C3", 7, "more than its 2"),
        (f"{FLEET}      Patrol Bot: C1-C2", 7, 'did you mean "Patrol Boat"'),
        (FLEET, 5, '"Patrol Boat" is missing'),
    ],
)
def test_a_mistake_in_the_outline_names_its_line(ocean, text, line, cause):
    with pytest.raises(InputError, match=rf"^s.yaml:{line}: .*{re.escape(cause)}"):
        parse_scripts(ocean, text, "s.yaml")


@pytest.mark.parametrize(
    ("start", "count"),
    [
        ("{board: all, mode: all, rules: all}", 192),
        ("{board: [6, 8, 6x6]}", 2),
        ("{rules: {salvo: [on, off], fire_again: [on, off]}}", 3),
        ("{rules: [{salvo: on}, default]}", 2),
    ],
)
def test_one_file_over_many_configurations(ocean, start, count):
    assert len({script.id for script in parse_scripts(ocean, f"given: {start}\nsteps: []")}) == count


def test_too_many_steps_over_all_configurations(ocean):
    with pytest.raises(InputError, match="limit of 200,000 values"):
        parse_scripts(ocean, "given: {board: all, rules: all}\nsteps:\n  - host: [" + "push dial," * 2100 + "]")


def test_a_script_says_what_it_needs(ocean):
    (plain,) = parse_scripts(ocean, "given: off\nsteps: [host: power on]")
    (demanding,) = parse_scripts(ocean, f"{DUEL}  - link: unplug\n  - host: install launch 1 s")
    assert (plain.units, plain.needs) == (1, ())
    assert (demanding.units, demanding.needs) == (2, ("clips", "link-faults"))


def test_folders(ocean, tmp_path):
    files = {"a.yaml": DUEL, "deep/b.YML": DUEL, "._a.yaml": "\0", "c.yaml": "product: advanced-mission\nsteps: [x]"}
    for name, text in files.items():
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_text(text)
    scripts = load_scripts(ocean, [tmp_path, tmp_path / "a.yaml"])
    assert [script.title for script in scripts] == ["a", "c (not run)", "b"]
    (tmp_path / "empty").mkdir()
    with pytest.raises(InputError, match="holds no scenario"):
        load_scripts(ocean, [tmp_path / "empty"])


@settings(max_examples=60, derandomize=True, deadline=None)
@given(st.text().filter(str.strip))
def test_any_name_survives_writing(name):
    text = write_document({"name": name, "steps": [{"host": name}]})
    document = Document.of(parse_yaml(text, "f"))
    assert (document.name, document.steps[0].entries()[0][1].text()) == (name.strip(), name)


SHARES = st.floats(0, 1)


@settings(max_examples=60, derandomize=True, deadline=None)
@given(
    st.builds(LinkCondition, st.booleans(), *[SHARES] * 3, st.integers(0, 60_000), SHARES, SHARES),
    st.sampled_from((None, 0, 1)),
)
def test_any_link_condition_survives_writing(condition, sender):
    if condition != LinkCondition():
        condition = replace(condition, sender=sender)
    assert read_link(write_link(condition)) == condition


def test_counts_of_frames():
    typed = ("9 to 12 frames", "At  most 12 frames", "1 frame", "none")
    assert [read_frames(each) for each in typed] == [(9, 12), (0, 12), (1, 1), (0, 0)]


def test_spans():
    assert read_span("5 s ± 0.5 s") == read_span("5s +/- 500ms") == read_span("4.5 s TO 5.5 s") == (4500, 5500)


@pytest.mark.parametrize(
    "folder", sorted(path for path in SCENARIOS.iterdir() if path.is_dir()), ids=lambda path: path.name
)
def test_the_schema_takes_the_library(folder):
    schema = json_schema(load_product(folder.name).dialect())
    jsonschema.Draft7Validator.check_schema(schema)
    for path in folder.rglob("*.yaml"):
        jsonschema.Draft7Validator(schema).validate(yaml.safe_load(path.read_text("utf-8")))


@pytest.mark.parametrize(
    "text",
    [
        "steps: [host: pres B2]",
        "steps: [hots: press B2]",
        "steps: [expect: {host: {B2: wet}}]",
        "steps: [wait: 5]",
        "steps: [{wait: 5 s, host: press B2}]",
        "{steps: [], covers: [FIRE-44]}",
        "{steps: [], given: {board: 7}}",
    ],
)
def test_the_schema_refuses_mistakes(ocean, text):
    assert not jsonschema.Draft7Validator(json_schema(ocean.dialect())).is_valid(yaml.safe_load(text))


@pytest.mark.parametrize("page", ["scenarios.md", "explore.md"])
def test_the_examples_in_the_docs_pass(ocean, sound_bench, page):
    examples = re.findall(r"```yaml\n(.*?)```", (Path(__file__).parents[2] / "docs" / page).read_text("utf-8"), re.S)
    assert examples
    for example in examples:
        stand, script = Stand(ocean, sound_bench, 0), parse_scripts(ocean, example)[-1]
        stand.play(script)
        assert not script.uncovered(stand)
