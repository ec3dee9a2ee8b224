import json
import signal
import subprocess
import sys
from itertools import takewhile

from rig.core.bundled import FIRMWARE
from rig.report.summary import read_run


def test_watch_runs_again_on_each_save_with_the_last_failure_first(passing, small, copy_of, tmp_path):
    firmware, out = copy_of(FIRMWARE), copy_of(passing, "out")
    source, outside = firmware / "oceanbattle/ob_words.c", tmp_path / "outside.h"
    outside.touch()
    sound = f'#include "{outside}"\n{source.read_text()}'
    source.write_text(sound.replace("YOUR SHOTS", "MY SHOTS"))
    earlier = json.loads((out / "summary.json").read_text())
    earlier["tests"][-1]["outcome"] = "failed"
    (out / "summary.json").write_text(json.dumps(earlier))

    command = [sys.executable, "-m", "rig", "matrix", "--watch", "-x", *small, "--firmware", firmware, "--out", out]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True) as watching:

        def next_round():
            return "".join(takewhile(lambda line: not line.startswith("Watching"), watching.stdout))

        try:
            assert "FAIL: 1 failed, 3 not run" in next_round()
            assert read_run(out).tests[-1].outcome == "failed"
            source.write_text(sound)
            assert "PASS: 4 passed" in next_round()
            outside.write_text("#error not yet\n")
            assert "the firmware does not compile" in next_round()
            assert not (out / "summary.json").exists()
            outside.write_text("")
            assert "PASS: 4 passed" in next_round()
        finally:
            watching.send_signal(signal.SIGTERM)
    assert watching.returncode == 0
