"""rig doctor, its conformance check, and rig flash."""

import json
import os

import pytest

from rig.cli import main
from rig.drivers.process import ProcessTransport
from rig.firmware.build import build_for_cortex_m, build_for_host
from rig.firmware.image import build_id
from rig.sensors.power.emulation import EmulatedSupply
from rig.testport.conformance import RULES, check_conformance
from tests.bench.helpers import edited
from tests.support.pty_console import PtyConsole

# Each is a slip that a maker's own port might have, under the rule that must name it.
SLIPS = {
    "noise": ("tp_line.c", "request[length - 1] == '\\r'", "false"),
    "damage": ("tp_line.c", "!tail.failed && check ==", "!tail.failed || check =="),
    "repeat": ("tp_line.c", "tp.board->reply(line->reply, line->reply_length);", "carry_out(sequence, in);"),
    "sequence": ("tp_line.c", "(uint8_t)(line->sequence + 1)", "line->sequence + 1"),
    "long replies": ("tp_commands.c", "reply_limit = limit;", "reply_limit = TP_MAX_REPLY;"),
    "state": ("tp_commands.c", "return TP_ERR_STATE;", "return TP_ERR_SYNTAX;"),
    "syntax": ("tp_actions.c", "LONGEST_PRESS = 60000", "LONGEST_PRESS = 70000"),
    "full frame": ("tp_panel.c", "all, firmware.light_count);", "all, firmware.light_count - 1);"),
    "keys": ("tp_inputs.c", "tp_hand_add_keys(&tp.unit.injected, &tp.unit.keys);", ""),
    "virtual time": ("tp_commands.c", " || at > tp_run_wake()", ""),
    "lights": ("tp_panel.c", "panel->reported_lights[light] != panel->lights[light]", "panel->lights[light]"),
    "clips": ("tp_commands.c", "tp.clip_count = 0;", ""),
    "switches": ("tp_hand.c", "hal_now() + duration;", "hal_now() + duration + 1;"),
    "tunnel": ("tp_inputs.c", "tp_event_bytes('X', bytes + sent,", "tp_event_bytes('X', bytes + sent + 1,"),
}


@pytest.fixture
def rig(capsys):
    def rig(*words):
        status = main([str(word) for word in words])
        return status, "".join(capsys.readouterr())

    return rig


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


def test_the_doctor_passes_a_sound_bench(rig, capsys):
    assert main(["doctor", "--json"]) == 0
    parts = [check["part"] for check in json.loads(capsys.readouterr().out)["checks"]]
    assert {"compiler", "firmware", "console 2: handshake"} <= set(parts)


def test_a_port_that_does_not_conform_is_the_units_fault(rig, tmp_path):
    status, said = rig("doctor", "--conformance", "--firmware", slipped(tmp_path, "syntax"))
    assert status == 1
    assert "P0,60001" in said


def test_the_least_port_of_the_guide_conforms_and_plays_a_scenario(rig, later, bench_file, tmp_path):
    firmware = edited(tmp_path / "least", ("boards/host/main.c", "TESTPORT_ALL_FEATURES", "TESTPORT_REAL"))
    program = build_for_host("oceanbattle", firmware).program
    assert all(check.ok for check in check_conformance(later(ProcessTransport([program])), real_time=True))
    bench = bench_file(f"units: [{{driver: serial, port: {later(PtyConsole(program)).device}}}]")
    (scenario := tmp_path / "first.yaml").write_text("given: {mode: solo, board: 6}\nsteps: [host: press B2]")
    status, said = rig("run", scenario, "--bench", bench, "--out", tmp_path / "out")
    assert status == 0 or (status == 3 and "too busy" in said), said


def test_the_doctor_powers_a_unit_from_its_supply(rig, console, bench_file):
    with EmulatedSupply("DP832", lambda: 0.06) as supply:
        console.inward = lambda data: data if supply.volts() > 4 else b""
        unit = f"{{driver: serial, port: {console.device}}}"
        sensors = f"supply: {{model: rigol-dp832, address: '{supply.address}', volts: 5, limit: 1}}"
        status, said = rig("doctor", "--bench", bench_file(f"clock: virtual\nunits: [{unit}]\nsensors:\n  {sensors}"))
        assert status == 0, said
        assert supply.volts() == 0


def test_the_doctor_says_how_to_get_qemu(rig, monkeypatch, tmp_path):
    monkeypatch.setenv("PATH", str(tmp_path))
    status, said = rig("doctor", "--bench", "qemu")
    assert status == 3
    assert "apt install qemu-system-arm" in said


def test_the_doctor_finds_a_slow_clock_and_a_missing_link_cable(rig, later, bench_file, tmp_path):
    slow = (
        "testport/tp_run.c",
        "(tp.board->milliseconds() - tp.unit.epoch,",
        "((tp.board->milliseconds() - tp.unit.epoch) / 3,",
    )
    program = build_for_host("oceanbattle", edited(tmp_path / "slow", slow)).program
    units = "".join(f"- {{driver: serial, port: {later(PtyConsole(program)).device}}}\n" for _ in range(2))
    status, said = rig("doctor", "--bench", bench_file(f"units:\n{units}"))
    assert status == 3
    assert "free-running timer" in said
    assert "check the link cable" in said


def test_flash_on_qemu_loads_the_image_and_verifies_it(rig, qemu):
    ours, other = build_for_cortex_m("oceanbattle"), build_for_cortex_m("advanced-mission")
    status, said = rig("flash", ours.program, "--bench", "qemu", "--unit", 2)
    assert status == 0
    assert f"console 2: runs oceanbattle, build {ours.id}: verified" in said
    status, said = rig("flash", other.program, "--bench", "qemu", "--unit", 1)
    assert status == 1
    assert f"runs advanced-mission, build {other.id}: WRONG" in said
    _, said = rig("flash", ours.program, "--bench", "qemu", "--unit", 1, "--json")
    (line,) = (json.loads(each) for each in said.splitlines() if each.startswith("{"))
    assert line == {"format": 1, "unit": 1, "product": "oceanbattle", "build": ours.id, "verified": True}


@pytest.fixture
def flasher(tmp_path, monkeypatch, console, bench_file):
    """A bench whose flasher, under the name pyocd, notes its arguments and ends with the given status."""

    def flasher(settings, status=0):
        script = tmp_path / "pyocd"
        script.write_text(f'#!/bin/sh\nprintf "%s\\n" "$@" > {tmp_path}/arguments\necho no probe\nexit {status}\n')
        script.chmod(0o755)
        monkeypatch.setenv("PATH", f"{tmp_path}{os.pathsep}{os.environ['PATH']}")
        return bench_file(f"units:\n- driver: serial\n  port: {console.device}\n  flash:\n    {settings}")

    return flasher


def test_flash_runs_pyocd_or_a_command_with_no_shell(rig, flasher, program, console, tmp_path):
    image = tmp_path / "a $HOME; b.bin"
    image.write_bytes(program.read_bytes())
    for settings, arguments in (
        ("{pyocd: rp2040, probe: 007}", ["load", "--no-wait", "--target", "rp2040", "--uid", "007", str(image)]),
        ("command: ./pyocd 'a b' -w={image} {port}", ["a b", f"-w={image}", console.device]),
    ):
        assert rig("flash", image, "--bench", flasher(settings))[0] == 0
        assert (tmp_path / "arguments").read_text().splitlines() == arguments


def test_flash_tells_a_unit_that_kept_its_old_build_from_a_flasher_that_failed(rig, flasher, tmp_path):
    (image := tmp_path / "new.bin").write_bytes(b"RIG_BUILD_ID=v2\0")
    status, said = rig("flash", image, "--bench", flasher("pyocd: rp2040"))
    assert (status, "WRONG: expected oceanbattle, build v2" in said) == (1, True)
    status, said = rig("flash", image, "--bench", flasher("pyocd: rp2040", status=4))
    assert (status, "ended with status 4\n  no probe" in said) == (3, True)


@pytest.mark.parametrize(
    ("data", "bench", "cause"),
    [
        (None, "qemu", "image.bin"),
        (b"", "qemu", "from 1 byte"),
        (b"\x00" * 100, "qemu", "no build id"),
        (b"RIG_BUILD_ID=v2\0", "qemu", "no ELF image"),
        (b"RIG_BUILD_ID=v2\0", "emulated", "cannot load an image"),
    ],
)
def test_flash_refuses_what_it_cannot_verify(rig, tmp_path, data, bench, cause):
    if data is not None:
        (tmp_path / "image.bin").write_bytes(data)
    status, said = rig("flash", tmp_path / "image.bin", "--bench", bench)
    assert (status, cause in said) == (2, True)


def test_the_id_is_read_across_the_lines_of_a_hex_file(tmp_path):
    (image := tmp_path / "image.hex").write_bytes(
        b":080000005249475F4255494C8B\r\n:08000800445F49443D763200DB\r\n:00000001FF"
    )
    assert build_id(image) == "v2"
