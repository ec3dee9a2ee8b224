"""With 100,000 records of 50 measurements, every page answers within 2 s and export runs in flat memory."""

import argparse
import json
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import httpx

from rig.factory.records.record import Setup
from rig.factory.records.store import Store
from rig.factory.station.app import create_app
from rig.web.server import serving
from tests.support.sample_line import fill, sample_line

PAGE_TARGET_S = 2
GROWTH_TARGET = 1.2
_EXPORT = """
import os, sys
from rig.cli import main
report, sys.stdout = sys.stdout, open(os.devnull, "w")
assert main(sys.argv[1:]) == 0
print(next(line.split()[1] for line in open("/proc/self/status") if line.startswith("VmHWM")), file=report)
"""


def parse_everything(store: Store) -> float:
    """The peer: the least that any figure costs when records are kept as JSON files."""
    began = time.process_time()
    with store.database.reading() as connection:
        for document in connection.exec_driver_sql("SELECT document FROM details").scalars():
            json.loads(document)
    return time.process_time() - began


def pages(store: Store, count: int) -> bool:
    peer = parse_everything(store)
    print(f"peer, parsing every record's JSON: {peer:.2f} s of CPU")
    passed = next(each for each in store.latest() if each.outcome == "PASS")
    paths = [
        *("/line", "/line?lot=L03", "/line?station=line-2&firmware=1.9&since=2026-03-01"),
        *("/line/measurements", "/line/measurements?lot=L00", "/line/measurement?name=rail+49"),
        *("/line/gage?name=rail+0", "/line/records", f"/line/records?skip={count - 10}", "/line/records?lot=none"),
        *(f"/line/unit?serial={passed.serial}", f"/line/records/{passed.id}", f"/line/records/{passed.id}/certificate"),
        *("/api/v1/yield", "/api/v1/faults", "/api/v1/capability?name=rail+0"),
    ]
    worst = 0.0
    with serving(create_app(store)) as url, httpx.Client(base_url=url, timeout=120, trust_env=False) as client:
        for path in paths:
            began, wall = time.process_time(), time.monotonic()
            client.get(path).raise_for_status()
            cpu, wall = time.process_time() - began, time.monotonic() - wall
            worst = max(worst, cpu)
            print(f"{cpu:5.2f} s of CPU (target {PAGE_TARGET_S}), {wall:5.2f} s wall, {cpu / peer:.2f}× peer  {path}")
    return worst <= PAGE_TARGET_S


def export(file: Path, form: str) -> bool:
    def peak_mb(*filters: str) -> float:
        words = ["records", "export", "--db", str(file), "--format", form, "--out", "-", *filters]
        return int(subprocess.check_output([sys.executable, "-c", _EXPORT, *words], stderr=subprocess.DEVNULL)) / 1024

    tenth, whole = peak_mb("--lot", "L00"), peak_mb()
    print(f"{form}: peak {whole:.0f} MB, {whole / tenth:.2f}× that for a tenth (target {GROWTH_TARGET})")
    return whole / tenth <= GROWTH_TARGET


def saving(file: Path) -> None:
    steps, times = next(sample_line(1, 300)).steps, []
    with Store(file) as store:
        for _ in range(50):
            began = time.process_time()
            store.begin(Setup(serial="A1", product="sample")).finish(steps)
            times.append(time.process_time() - began)
    print(f"noting a run and saving its 300 measurements: {1000 * statistics.median(times):.1f} ms of CPU")


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--records", type=int, default=100_000)
    parser.add_argument("--keep", type=Path, help="build the store in this file, or reuse it")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        file = arguments.keep or Path(folder, "line.db")
        with Store(file) as store:
            if not store.latest():
                fill(store, sample_line(arguments.records))
            held = [pages(store, arguments.records)]
        print(f"the store takes {file.stat().st_size / 1e6:.0f} MB")
        saving(Path(folder, "saving.db"))
        held += [export(file, "csv"), export(file, "openhtf")]
    return not all(held)


if __name__ == "__main__":
    sys.exit(main())
