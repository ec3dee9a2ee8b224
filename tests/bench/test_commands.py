"""rig doctor and rig flash."""

import json
import os

import pytest

from rig.bench import doctor
from rig.bench.realtime import forecast
from rig.cli import main
from rig.firmware.build import build_for_cortex_m, build_for_host
from rig.firmware.image import build_id
from rig.sensors.power.emulation import EmulatedSupply
from tests.support.pty_console import PtyConsole
from tests.support.units import edited


def test_the_doctor_passes_a_sound_bench(rig, capsys):
    assert main(["doctor", "--json"]) == 0
    parts = [check["part"] for check in json.loads(capsys.readouterr().out)["checks"]]
    assert {"compiler", "firmware", "console 2: handshake"} <= set(parts)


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


def test_the_doctor_finds_a_slow_clock(rig, later, bench_file, tmp_path):
    slow = ("testport/tp_timed.c", "tp_timer() - timed->held_for;", "tp_timer() / 3 - timed->held_for;")
    program = build_for_host("oceanbattle", edited(tmp_path / "slow", slow)).program
    unit = f"{{driver: serial, port: {later(PtyConsole(program)).device}}}"
    status, said = rig("doctor", "--bench", bench_file(f"units: [{unit}]"))
    assert (status, "free-running timer" in said, "real time" in said) == (3, True, False)


def test_the_doctor_finds_a_missing_link_cable(rig, later, bench_file, program, monkeypatch):
    monkeypatch.setattr(doctor, "_CLOCK_RUN", 100)
    monkeypatch.setattr(doctor, "_LINK_DEADLINE", 0.1)
    units = "".join(f"- {{driver: serial, port: {later(PtyConsole(program)).device}}}\n" for _ in range(2))
    status, said = rig("doctor", "--bench", bench_file(f"units:\n{units}"))
    assert (status, "check the link cable" in said) == (3, True)


def test_the_doctor_says_whether_a_run_in_real_time_will_finish(rig, bench_file, monkeypatch):
    monkeypatch.setattr(doctor, "_CLOCK_RUN", 100)
    monkeypatch.setattr(forecast, "_TRIAL", 300)
    status, said = rig("doctor", "--bench", bench_file("clock: real\nunits: [{driver: process}, {driver: process}]"))
    assert (status, "a run will finish, at" in said) == (0, True)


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


def test_flash_with_two_probes_asks_for_a_name_and_loads_nothing(rig, flasher, tmp_path):
    (image := tmp_path / "new.bin").write_bytes(b"RIG_BUILD_ID=v2\0")
    bench = flasher("pyocd: rp2040")
    probes = '{"boards": [{"unique_id": "066D", "info": "ST-Link"}, {"unique_id": "E661", "info": "Picoprobe"}]}'
    (tmp_path / "pyocd").write_text(f"#!/bin/sh\necho \"$1\" >> {tmp_path}/commands\necho '{probes}'\n")
    status, said = rig("flash", image, "--bench", bench)
    assert (status, "(066D ST-Link, E661 Picoprobe); name the one" in said) == (3, True)
    assert (tmp_path / "commands").read_text() == "json\n"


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
