"""The console in docs/add-a-product.md, exactly as printed there."""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

from rig.core.bundled import FIRMWARE

DOC = (Path(__file__).parents[3] / "docs" / "add-a-product.md").read_text(encoding="utf-8")


def printed(language):
    return "\n".join(re.findall(rf"```{language}\n(.*?)```", DOC.partition("\n## A console\n")[2], re.DOTALL))


def test_the_doorbell_passes_and_a_mute_one_fails(tmp_path):
    (info := tmp_path / "doorbell-1.dist-info").mkdir()
    (info / "METADATA").write_text("Name: doorbell\nVersion: 1\n")
    (info / "entry_points.txt").write_text("[rig.products]\ndoorbell = doorbell:Doorbell\n")
    (tmp_path / "doorbell.py").write_text(printed("python"))
    (tmp_path / "doorbell.yaml").write_text("response: 50 ms\n")
    (tmp_path / "ring.yaml").write_text("product: doorbell\nsteps:\n  - visitor: press bell\n")
    source = shutil.copytree(FIRMWARE, tmp_path / "firmware") / "doorbell" / "doorbell.c"
    source.parent.mkdir()

    def rig(*words):
        command = [sys.executable, "-m", "rig", *words, "--product", "doorbell", "--firmware", "firmware"]
        env = {**os.environ, "PYTHONPATH": str(tmp_path)}
        return subprocess.run(command, cwd=tmp_path, env=env, capture_output=True, text=True)

    source.write_text(printed("c"))
    sound = rig("matrix")
    assert sound.returncode == 0, sound.stdout + sound.stderr
    source.write_text(printed("c").replace('hal_sound_play("ding", 5)', "hal_sound_stop()"))
    mute = rig("run", "ring.yaml")
    assert mute.returncode == 1
    assert "RING-1" in mute.stdout + mute.stderr
