import json

import pytest

from rig.bench import open_bench
from rig.bench.file import read_bench
from rig.cli import main
from rig.core.errors import InputError
from rig.files.yaml import parse_yaml
from rig.harness.product import product_class
from rig.products.oceanbattle.face import FACE
from rig.sensors.attach import validate
from rig.sensors.board.catalogue import KINDS
from rig.sensors.board.faults import parse_faults


def parse(text, face=FACE):
    (fault,) = parse_faults([text], face)
    return fault


@pytest.mark.parametrize(
    ("text", "wanted"),
    [
        ("dead-led:C7", {"key": 30, "die": None, "severity": 1}),
        (" Dim_LED : c7 / Blue @ 45% ", {"key": 30, "die": 2, "severity": 0.45}),
        ("wrong-color-led:A1", {"key": 0}),
        ("shorted-led:C7+D7/red@.3", {"key": 30, "other": 42, "die": 0, "severity": 0.3}),
        ("dead-row:c", {"key": 24}),
        ("dead-column:12/green", {"key": 11, "die": 1}),
        ("dead-screen:3-4/10–20", {"lines": range(2, 4), "characters": range(9, 20)}),
        ("stuck-key:dial", {"key": 144}),
        ("covered-camera:200@0.5", {"count": 200, "severity": 0.5}),
        ("overload:Supply", {"instrument": "supply"}),
    ],
)
def test_a_fault_as_people_type_it(text, wanted):
    assert {name: getattr(parse(text), name) for name in wanted} == wanted


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("dead-lde:C7", 'did you mean "dead-led"'),
        ("", "rig faults"),
        ("dead-led:M1", "run from A1 to L12"),
        ("dead-led:dial", "run from A1 to L12"),
        ("dead-led:", "nothing follows"),
        ("dead-led:C7/pink", "red, green, blue"),
        ("dead-led:C7@0.5", "all or nothing"),
        ("dim-led@0", "above 0"),
        ("dim-led@nan", "above 0"),
        ("dim-led@0,5", "above 0"),
        ("quiet-speaker:0.5", "quiet-speaker@0.5"),
        ("shorted-led:A1+a1", "itself"),
        ("dead-screen:9", "lines 1 to 8"),
        ("moved-camera:0", "no count"),
        ("x" * 10_000, "at most 200"),
    ],
)
def test_a_bad_fault_says_why(text, cause):
    with pytest.raises(InputError, match=cause):
        parse(text)


def test_one_fault_cannot_have_two_severities():
    assert len(parse_faults(["dim-led:A1", "dim-led:a1", "dim-led:A2@1"], FACE)) == 2
    with pytest.raises(InputError, match="twice"):
        parse_faults(["quiet-speaker@0.1", "quiet-speaker@1"], FACE)


@pytest.mark.parametrize("text", ["dead-led", "dead-screen", "reversed-dial", "covered-camera"])
def test_a_part_that_the_product_lacks_cannot_be_broken(text):
    with pytest.raises(InputError, match="this product has no"):
        parse(text, product_class("advanced-mission").face)


def test_a_console_with_no_link_cannot_have_a_dead_one():
    product = product_class("advanced-mission")
    with pytest.raises(InputError, match="dead-link needs"):
        open_bench("emulated", product.name, product.face, 1, faults=["dead-link"], inspecting=True)


@pytest.mark.parametrize("kind", KINDS.values(), ids=KINDS)
def test_a_fault_is_refused_where_it_would_go_unsensed(kind):
    def refusal(bench, **how):
        try:
            validate(read_bench(bench).sensors, face=FACE, faults=[kind.name], **{"emulated": True, **how})
        except InputError as error:
            return str(error)
        return ""

    assert refusal("emulated", inspecting=True) == ""
    assert bool(refusal("sensed")) == (kind.shown_by == "inspection")
    assert ("--bench sensed" in refusal("emulated")) == (kind.shown_by != "game")
    assert "has a real one" in refusal("sensed-usb", emulated=False, inspecting=True)


def test_a_fault_needs_its_own_sensor():
    sensors = parse_yaml("camera: emulated", "bench.yaml")
    with pytest.raises(InputError, match="no microphone"):
        validate(sensors, face=FACE, emulated=True, faults=["slow-crystal"], inspecting=True)


def test_the_command_lists_every_fault(capsys):
    assert main(["faults"]) == 0
    listed = capsys.readouterr().out
    assert all(f"\n  {name}" in listed for name in KINDS)
    assert main(["faults", "--json"]) == 0
    assert [json.loads(line)["kind"] for line in capsys.readouterr().out.splitlines()] == list(KINDS)


@pytest.mark.parametrize(
    ("text", "emulated", "cause"),
    [
        ("camera: emulated\nmicrofone: emulated", True, ':2: .*did you mean "microphone"'),
        ("camera: on", True, "emulated"),
        ("meter: emulated", True, "needs a supply"),
        ("camera: emulated", False, "only repeat what a real unit reports"),
        ("camera: {device: 0, exposure: 5}", True, "cannot sense an emulated unit"),
        ("camera: {device: 0}", False, '"exposure" is missing'),
        ("supply: {model: dp832, address: emulated, channel: 3, volts: 12, limit: 1}", True, "0.1 to 5.3"),
        ("supply: {model: dp832, address: bench-psu, volts: 5, limit: 1}", False, "not a VISA address"),
        ("microphone: {calibration: a.json, clips: nowhere}", False, "no folder"),
        ("[]", True, "one or two"),
    ],
)
def test_a_mistake_in_the_bench_file(text, emulated, cause):
    with pytest.raises(InputError, match=cause):
        validate(parse_yaml(text, "bench.yaml"), face=FACE, emulated=emulated)
