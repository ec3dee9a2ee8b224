"""The rig under a Windows Python, in Wine: `rig matrix`, `rig accept` and `rig station`, from the installed wheel.

Wine is not Windows. It has Windows' paths, pipes, signals, sockets and code pages, but not its USB drivers or timers.
This needs `wine`, `micromamba`, `uv` and MinGW's gcc on the PATH. The first run installs a Python and the
rig's libraries in --folder.
"""

import argparse
import json
import os
import re
import shutil
import subprocess
import sys
import threading
import time
from pathlib import Path

import httpx

from rig.firmware.build import build, cache_folder, source_folders

ROOT = Path(__file__).parents[1]
COMPILER = "x86_64-w64-mingw32-gcc"
BENCH = "format: 1\nunits:\n" + 2 * "  - {driver: process, command: [console.exe]}\n"
# Wine 8 lacks the library from which code in Rust, such as pydantic's, takes its random bytes.
BCRYPT_PRIMITIVES = b"""
unsigned char SystemFunction036(void *bytes, unsigned long count);
__declspec(dllexport) int ProcessPrng(void *bytes, unsigned long long count) { return SystemFunction036(bytes, count); }
"""
PATIENCE = 900  # seconds


class Wine:
    def __init__(self, folder: Path) -> None:
        self.folder, self.python, self.work = folder, folder / "env", folder / "work ü"
        self.environment = {
            **{name: value for name, value in os.environ.items() if not name.startswith(("PYTHON", "RIG_", "XDG_"))},
            "WINEPREFIX": str(folder / "prefix"),
            "WINEDEBUG": "-all",
            "WINEDLLOVERRIDES": "mscoree=;mshtml=;ucrtbase=n,b",  # numpy needs the real C library
            "WINEPATH": "Z:" + str(self.python / "Library" / "bin").replace("/", "\\"),
        }

    def install(self) -> None:
        if not (self.folder / "prefix").exists():
            subprocess.run(["winecfg", "-v", "win10"], env=self.environment, check=True)
        if not self.python.exists():  # Python 3.12 crashes in Wine 8
            conda = ["--platform", "win-64", "-c", "conda-forge", "python=3.11"]
            subprocess.run(["micromamba", "create", "-yq", "-p", self.python, *conda], check=True)
        shim = [COMPILER, "-shared", "-xc", "-", "-ladvapi32", "-o", self.python / "bcryptprimitives.dll"]
        subprocess.run(shim, input=BCRYPT_PRIMITIVES, check=True)
        shutil.rmtree(wheels := self.folder / "dist", ignore_errors=True)
        subprocess.run(
            [sys.executable, "-m", "build", "-wn", "-o", wheels, ROOT], check=True, stdout=subprocess.DEVNULL
        )
        platform = ["--python-platform", "x86_64-pc-windows-msvc", "--python-version", "3.11"]
        target = ["--target", self.python / "Lib" / "site-packages", "--reinstall-package", "battleship-rig"]
        subprocess.run(["uv", "pip", "install", "-q", *platform, *target, f"{next(wheels.iterdir())}[all]"], check=True)

    def lay_out_work(self) -> None:
        """Zig does not run in Wine, so the console is built for Windows here."""
        shutil.rmtree(self.work, ignore_errors=True)
        self.work.mkdir()
        console = build(source_folders("oceanbattle"), [COMPILER], ["-std=c11", "-O2"], ".exe").program
        shutil.copy(console, self.work / "console.exe")
        (self.work / "bench.yaml").write_text(BENCH)
        (self.work / "actuated.yaml").write_text(BENCH + "actuator: emulated\n")

    def start(self, *words: str) -> subprocess.Popen[bytes]:
        command = ["wine", str(self.python / "python.exe"), "-m", "rig", *words]
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
        return subprocess.Popen(command, cwd=self.work, env=self.environment, **pipes)

    def rig(self, status: int, *words: str) -> str:
        """Its output, which must be UTF-8 though it goes to a pipe."""
        process = self.start(*words)
        out, err = process.communicate(timeout=PATIENCE)
        if process.returncode != status:
            raise SystemExit(
                f"rig {' '.join(words)} gave {process.returncode}:\n{(out + err).decode(errors='replace')}"
            )
        err.decode()
        return out.decode()

    def stop(self) -> None:
        """Ends what runs in this prefix, and nothing else."""
        subprocess.run(["wineserver", "-k"], env=self.environment, check=False)


def insist(holds: object, what: str) -> None:
    print(f"{'ok   ' if holds else 'WRONG'} {what}", flush=True)
    if not holds:
        raise SystemExit(1)


def matrix(wine: Wine, narrowed: list[str]) -> None:
    wine.rig(0, "matrix", "--bench", "bench.yaml", "-n", "2", "--out", "out", *narrowed)
    summary = json.loads((wine.work / "out" / "summary.json").read_bytes())
    insist(summary["configurations"] and not summary["errors"], f"matrix: {summary['configurations']} configurations")
    said = wine.rig(1, "matrix", "--bench", "bench.yaml", "--case", "6x6-duel-default", "--fault", "dead-key:dial")
    insist(" · " in said, "matrix: a dead key fails, and the words come through a pipe whole")


def accept(wine: Wine) -> None:
    good = json.loads(wine.rig(0, "accept", "OB-000001", "--bench", "actuated.yaml", "--json"))
    insist(good["outcome"] == "PASS", "accept: a good unit passes, through an actuator")
    bad = json.loads(wine.rig(1, "accept", "OB-000002", "--bench", "bench.yaml", "--fault", "dead-led:C7", "--json"))
    insist("C7" in bad["failures"][0], f"accept: {bad['failures'][0]}")


def station(wine: Wine) -> None:
    process = wine.start("station", "--bench", "bench.yaml", "--port", "0", "--operator", "Ada")
    said = ""
    while not (url := re.search(r"is at (http://\S+)", said)):
        if not (line := process.stderr.readline()):
            raise SystemExit(f"rig station did not start:\n{said}")
        said += line.decode()
    threading.Thread(target=process.stderr.read, daemon=True).start()
    with httpx.Client(base_url=url[1], timeout=60, trust_env=False) as client:
        insist("<html" in client.get("/").text, "station: it serves its page")
        insist(
            not client.post("/station/scan", json={"text": "OB-000003"}).json()["refused"], "station: it takes a scan"
        )
        deadline = time.monotonic() + PATIENCE
        while "PASS" not in client.get("/api/v1/records", params={"serial": "OB-000003"}).text:
            if time.monotonic() > deadline or process.poll() is not None:
                insist(False, "station: the unit passes")
            time.sleep(1)
        insist("PASS" in client.get("/station/view").text, "station: the unit passes, and is stored and shown")


CHECKS = ("matrix", "accept", "station")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("checks", nargs="*", default=CHECKS, metavar="|".join(CHECKS))
    parser.add_argument("--folder", type=Path, default=cache_folder() / "wine")
    parser.add_argument("--all", action="store_true", help="play all 192 configurations, and not only a few")
    arguments = parser.parse_args()
    if missing := [tool for tool in ("wine", "micromamba", "uv", COMPILER) if not shutil.which(tool)]:
        raise SystemExit(f"install {' and '.join(missing)} first")
    arguments.folder.mkdir(parents=True, exist_ok=True)
    wine = Wine(arguments.folder.resolve())
    try:
        wine.install()
        wine.lay_out_work()
        if "matrix" in arguments.checks:
            matrix(wine, [] if arguments.all else ["--board", "6", "--rules", "salvo"])
        if "accept" in arguments.checks:
            accept(wine)
        if "station" in arguments.checks:
            station(wine)
    finally:
        wine.stop()


if __name__ == "__main__":
    main()
