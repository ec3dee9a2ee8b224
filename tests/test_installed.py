"""The rig as it is installed outside a checkout."""

import json
import subprocess
import sys
import sysconfig
import zipfile
from pathlib import Path

ROOT = Path(__file__).parents[1]


def test_the_wheel_runs_a_matrix_and_a_scenario_from_an_empty_folder(tmp_path):
    build = [sys.executable, "-m", "build", "--wheel", "--no-isolation", "--outdir", tmp_path, ROOT]
    subprocess.run(build, check=True, capture_output=True)
    [wheel] = tmp_path.glob("*.whl")
    subprocess.run([sys.executable, "-m", "venv", "--without-pip", tmp_path / "env"], check=True)
    python = tmp_path / "env/bin/python"
    site = Path(sysconfig.get_path("purelib", vars={"base": tmp_path / "env"}))
    zipfile.ZipFile(wheel).extractall(site)
    # The dependencies come from this environment, whose own .pth files, and so the checkout, stay out of sight.
    (site / "dependencies.pth").write_text(sysconfig.get_path("purelib"))
    (empty := tmp_path / "empty").mkdir()

    def run(*words):
        done = subprocess.run([python, *words], cwd=empty, capture_output=True, text=True, check=False)
        assert done.returncode == 0, done.stdout + done.stderr
        return done.stdout

    assert Path(run("-c", "import rig.core.bundled as b; print(b.FIRMWARE)").strip()).is_relative_to(site)
    run("-m", "rig", "matrix", "--board", "6", "--rules", "salvo", "--out", "matrix")
    assert json.loads((empty / "matrix/summary.json").read_text(encoding="utf-8"))["configurations"] == 2
    run("-m", "rig", "run", "-k", "stray")
