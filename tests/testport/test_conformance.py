"""The check of a test port against its protocol."""

import pytest

from rig.drivers.process import ProcessTransport
from rig.firmware.build import build_for_host
from rig.harness.stand import Stand
from rig.testport.conformance import RULES, check_conformance
from tests.support.simulated_host import World, scenario, scripted_bench
from tests.support.units import edited

# Each is a slip that a maker's own port might have, under the rule that must name it.
SLIPS = {
    "noise": ("tp_line.c", "request[length - 1] == '\\r'", "false"),
    "damage": ("tp_line.c", "!tail.failed && check ==", "!tail.failed || check =="),
    "repeat": ("tp_line.c", "tp.board->reply(line->reply, line->reply_length);", "carry_out(sequence, in);"),
    "sequence": ("tp_line.c", "(uint8_t)(line->sequence + 1)", "line->sequence + 1"),
    "long replies": ("tp_commands.c", "reply_limit = limit;", "reply_limit = TP_MAX_REPLY;"),
    "state": ("tp_commands.c", "host)\n        return TP_ERR_STATE;", "host)\n        return TP_ERR_SYNTAX;"),
    "syntax": ("tp_port.h", "LONGEST_PRESS = 60000", "LONGEST_PRESS = 70000"),
    "full frame": ("tp_panel.c", "all, firmware.light_count);", "all, firmware.light_count - 1);"),
    "keys": ("tp_inputs.c", "tp_hand_add_keys(&tp.unit.injected, &tp.unit.keys);", ""),
    "virtual time": ("tp_commands.c", " || at > tp_run_wake()", ""),
    "typing": ("tp_run.c", "at += typing->gap;", "at += typing->gap + 1;"),
    "lights": ("tp_panel.c", "panel->reported_lights[light] != panel->lights[light]", "panel->lights[light]"),
    "clips": ("tp_commands.c", "tp.clip_count = 0;", ""),
    "switches": ("tp_hand.c", "hal_now() + duration;", "hal_now() + duration + 1;"),
    "tunnel": ("tp_inputs.c", "tp_event_bytes('X', bytes + sent,", "tp_event_bytes('X', bytes + sent + 1,"),
}
SLIPS_IN_REAL_TIME = {
    "sent ahead": ("waiting(0)->at <= tp.unit.now", "waiting(0)->at <= tp.unit.now + 1"),
    "held clock": ("timed->held_for += time - timed->limit;", ""),
}


def slipped(folder, *names):
    return edited(folder, *((f"testport/{SLIPS[name][0]}", *SLIPS[name][1:]) for name in names))


@pytest.mark.parametrize("name", ["oceanbattle", "advanced-mission"])
def test_the_shipped_port_conforms(later, name):
    checks = check_conformance(later(ProcessTransport([build_for_host(name).program])), real_time=True)
    assert [check for check in checks if not check.ok] == []
    assert len(checks) >= len(RULES) - 1


@pytest.mark.parametrize("name", SLIPS)
def test_conformance_names_what_a_port_gets_wrong(later, tmp_path, monkeypatch, name):
    monkeypatch.setenv("CFLAGS", "-O0")
    program = build_for_host("oceanbattle", slipped(tmp_path, name)).program
    checks = check_conformance(later(ProcessTransport([program])))
    assert name in [check.part for check in checks if not check.ok]


def test_a_port_that_does_not_conform_is_the_units_fault(rig, tmp_path):
    status, said = rig("doctor", "--conformance", "--firmware", slipped(tmp_path, "syntax"))
    assert status == 1
    assert "P0,60001" in said


@pytest.mark.parametrize("name", SLIPS_IN_REAL_TIME)
def test_conformance_names_what_a_port_gets_wrong_in_real_time(later, tmp_path, name):
    program = build_for_host(
        "oceanbattle", edited(tmp_path, ("testport/tp_timed.c", *SLIPS_IN_REAL_TIME[name]))
    ).program
    checks = check_conformance(later(ProcessTransport([program])), real_time=True)
    assert [check.part for check in checks if not check.ok] == [name]


def test_the_least_port_of_the_guide_conforms_and_plays_a_scenario(product, later, tmp_path):
    firmware = edited(tmp_path / "least", ("boards/host/main.c", "TESTPORT_ALL_FEATURES", "TESTPORT_REAL"))
    program = build_for_host("oceanbattle", firmware).program
    assert all(check.ok for check in check_conformance(later(ProcessTransport([program])), real_time=True))
    bench = later(scripted_bench(product, World(0), units=1, emulated=False, features="TESTPORT_REAL"))
    assert not bench.info.capabilities
    (stand := Stand(product, bench, 1)).play(scenario(product, "aim-fades"))
    assert stand.checks["FIRE-5"]
