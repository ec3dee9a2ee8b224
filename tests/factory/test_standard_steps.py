"""The standard steps: whom they blame, and what running them side by side may not change."""

from contextlib import closing

import pytest

from rig.bench import open_bench
from rig.core.errors import BenchError
from rig.factory.inspection import Inspector
from rig.factory.messages import WORDING
from rig.factory.plan import default_plan
from rig.factory.station.settings import Settings
from rig.firmware.build import build_for_host
from rig.products.oceanbattle.face import FACE
from tests.support.pty_console import PtyConsole

CHECKS = ["lights", "screen", "keys", "dial", "speaker", "clock", "link"]


def inspected(faults, early, bench="sensed"):
    with closing(open_bench(bench, "oceanbattle", FACE, 2, faults=faults, inspecting=True)) as opened:
        inspector = Inspector(opened, FACE, linked=True, early=early)
        found = {name: inspector.run(name).defects for name in CHECKS}
        return {name: [(each.kind, each.places) for each in found[name]] for name in found}, inspector.elapsed


def test_side_by_side_the_same_faults_are_found_sooner(tmp_path):
    (tmp_path / "bench.yaml").write_text("units: [{driver: process}, {driver: process}]\nactuator: emulated")
    faults = ["dead-led:C7", "bouncing-key:A3", "skipping-dial", "quiet-speaker", "fast-crystal", "dead-link"]
    (apart, slow), (together, quick) = (inspected(faults, each, str(tmp_path / "bench.yaml")) for each in ((), CHECKS))
    assert together == apart
    assert [name for name in apart if not apart[name]] == ["screen"]
    assert quick < slow - 3500


def test_trouble_in_a_check_that_ran_early_is_raised_in_its_own_turn():
    with closing(open_bench("sensed", "oceanbattle", FACE, 2, faults=["dead-microphone"], inspecting=True)) as bench:
        inspector = Inspector(bench, FACE, linked=True, early=CHECKS)
        assert inspector.run("lights").defects == []
        with pytest.raises(BenchError, match="microphone"):
            inspector.run("speaker")


def test_a_retest_meets_the_same_unit_with_other_noise(open_slots, run_unit):
    [slot] = open_slots(default_plan("oceanbattle"), attended=False)
    first, second = (
        {each.name: each.value for step in run_unit(slot, "A1").steps for each in step.tries[0].measurements}
        for _ in range(2)
    )
    for name in ("idle current", "dimmest die", "speaker distortion"):
        assert first[name] != second[name]
    for name in ("idle current", "lights current", "red level"):
        assert first[name] == pytest.approx(second[name], rel=0.01)


def plan_of(tmp_path, steps):
    (tmp_path / "plan.yaml").write_text(f"product: oceanbattle\nversion: 1\nsteps: {steps}")
    return tmp_path / "plan.yaml"


def test_a_plan_that_gives_no_bound_leaves_the_standard_one(tmp_path, open_slots, run_unit):
    plan = plan_of(tmp_path, "{supply current: {limits: {Idle_Current: {low: 1, part: leak}}}}")
    [slot] = open_slots(plan, faults=("high-current",))
    failures = run_unit(slot, "A1").failures
    assert [(each.part, each.kind) for each in failures] == [("supply", "reading.high"), ("leak", "limits.between")]
    assert all(each.message == WORDING[each.kind].format(**each.values) for each in failures)


def test_a_link_fails_the_unit_only_if_the_fixture_is_shown_to_be_sound(tmp_path, open_slots, run_unit, eventually):
    program = build_for_host("oceanbattle").program
    with closing(PtyConsole(program)) as unit, closing(PtyConsole(program)) as peer:
        first, second = (f"{{driver: serial, port: {each.device}}}" for each in (unit, peer))
        benches = {
            "NO-PLUG": f"clock: virtual\nunits: [{first}]",
            "EMULATED": "units: [{driver: process}]",
            "TUNNEL": f"clock: virtual\nunits: [{first}, {second}]",
        }
        for name, text in benches.items():
            (tmp_path / f"{name}.yaml").write_text(text)
        settings = Settings(slots={name: str(tmp_path / f"{name}.yaml") for name in benches})
        plan = plan_of(tmp_path, "{link: {}}")
        *unplugged, tunnelled = (run_unit(slot, "A1") for slot in open_slots(plan, settings, attended=False))
        for record in unplugged:
            assert (record.outcome, record.failures) == ("ERROR", ())
            assert record.troubles[0].endswith("check the link's loopback plug")
        assert (tunnelled.outcome, tunnelled.unsensed[0][:14]) == ("PASS", "link connector")

        [slot] = open_slots(plan, Settings(slots={"1": settings.slots["NO-PLUG"]}))
        for plugged_in, outcome in ((False, "ERROR"), (True, "FAIL")):
            test = slot.start("A2")
            assert eventually(lambda test=test: test.progress.prompt).kind == "question.plugged"
            slot.answer(plugged_in)
            assert test.over.wait(120)
            assert test.record.outcome == outcome
