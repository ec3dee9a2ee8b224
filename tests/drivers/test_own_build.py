"""A maker's own program, QEMU machine or emulator."""

import json
import re
import shutil
import sys
from pathlib import Path

import pytest

from rig.bench import open_bench, prepare
from rig.bench.file import read_bench
from rig.cli import main
from rig.core.errors import BenchError, InputError
from rig.drivers.port import Port
from rig.drivers.process import ProcessTransport
from rig.firmware.build import build_for_cortex_m
from rig.harness.target import Target

SCENARIO = "given: {mode: duel, board: 6}\nsteps: [host: press B2]"


@pytest.fixture
def project(tmp_path, program):
    (tmp_path / "build").mkdir()
    shutil.copy(program, tmp_path / "build" / "console")
    return tmp_path


def test_a_makers_program_runs_side_by_side_and_counts_as_emulated(project, bench_file, capsys):
    bench = bench_file("units:\n" + 2 * "- {driver: process, command: [build/console, --quiet]}\n")
    for name in "ab":
        (project / f"{name}.yaml").write_text(SCENARIO)
    words = ["run", project / "a.yaml", project / "b.yaml", "--bench", bench, "-n", 2, "--out", project / "out"]
    assert main([str(word) for word in words]) == 0
    assert json.loads((project / "out" / "summary.json").read_text())["passed"] == 2
    assert "emulated bench" in "".join(capsys.readouterr())


def test_a_program_is_looked_for_beside_the_bench_file_and_then_here(project, product, later, monkeypatch):
    (bench := project / "build" / "bench.yaml").write_text("units: [{driver: process, command: build/console}]")
    with pytest.raises(InputError, match=r"bench.yaml:1: there is no program .*build it"):
        prepare(str(bench), product.name)
    monkeypatch.chdir(project)
    assert later(open_bench(str(bench), product.name, product.face, 1)).info.emulated


def test_the_arguments_count_from_the_bench_files_folder(project, product, later, bench_file):
    (project / "start.py").write_text("import os\nos.execv('build/console', ['console'])")
    bench = bench_file(f"units: [{{driver: process, command: ['{sys.executable}', start.py]}}]")
    assert later(open_bench(bench, product.name, product.face, 1)).info.units == 1


def test_a_program_that_will_not_start_is_the_benchs_trouble(product, bench_file):
    bench = bench_file("units: [{driver: process, command: [sh, -c, 'echo no such flag >&2; exit 2']}]")
    with pytest.raises(BenchError, match="before it answered HELLO: no such flag"):
        open_bench(bench, product.name, product.face, 1)


def test_a_script_that_never_answers_is_ended_with_its_children(later):
    with pytest.raises(BenchError, match="flush each reply"):
        Port(later(ProcessTransport(["sh", "-c", "sleep 1000; true"], patience=0.1)), "console 1").hello()


def test_firmware_is_not_silently_ignored_beside_a_command(project, bench_file):
    with pytest.raises(InputError, match="--firmware"):
        prepare(bench_file("units: [{driver: process, command: build/console}]"), "oceanbattle", project)


def test_qemu_takes_a_makers_machine_and_arguments(qemu, product, bench_file, later):
    image = build_for_cortex_m(product.name)

    def opened(settings):
        bench = bench_file(f"units: [{{driver: qemu, image: '{image.program}', {settings}}}]")
        return later(open_bench(bench, product.name, product.face, 1))

    # The Cortex-M4 board has its UARTs and timers in the same places.
    assert opened("machine: mps2-an386, arguments: [-device, 'loader,file={image}']").info.builds == (image.id,)
    with pytest.raises(BenchError, match="unsupported machine"):
        opened("machine: toaster")
    with pytest.raises(BenchError, match="invalid option"):
        opened("arguments: -toast")


def test_an_emulator_behind_a_port_is_recorded_as_one_but_is_not_shared_out(console, product, bench_file, later):
    bench = bench_file(f"units: [{{driver: serial, port: {console.device}, emulated: yes}}]")
    info = later(open_bench(bench, product.name, product.face, 1)).info
    assert info.emulated
    assert "virtual" in info.capabilities
    with pytest.raises(InputError, match="leave out -n"):
        Target(bench=bench).prepare(product, workers=2)


def test_the_pages_examples_are_bench_files(project, bench_file):
    page = (Path(__file__).parents[2] / "docs/benches.md").read_text(encoding="utf-8")
    (project / "build" / "console.elf").write_bytes(b"")
    examples = [text for text in re.findall(r"```yaml\n(.*?)```", page, re.DOTALL) if "units:" in text]
    assert [read_bench(bench_file(text)).emulated for text in examples] == [False, True, True, True]
