"""A refused scan is answered within 0.3 s, with 100,000 records in the store. The gate is a stand-in on loopback."""

import argparse
import statistics
import sys
import tempfile
import time
from pathlib import Path

import httpx

from rig.factory.plan import read_plan
from rig.factory.records.store import Store
from rig.factory.station.serve import open_station
from rig.factory.station.settings import read_settings
from rig.harness.target import Target
from rig.web.server import serving
from tests.support.plant import web_server
from tests.support.sample_line import fill, sample_line

TARGET_S = 0.3
_SCANS = 30
_STEPS = "def test_route(unit):\n    unit.refuse('it has not been to station 3')\n"


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--records", type=int, default=100_000)
    count, worst = parser.parse_args().records, 0.0
    with tempfile.TemporaryDirectory() as folder, web_server() as gate, Store(Path(folder, "line.db")) as store:
        fill(store, sample_line(count, 1))
        gate.replies["STOLEN"] = b'{"allow": false}'
        Path(folder, "steps.py").write_text(_STEPS)
        Path(folder, "plan.yaml").write_text("product: oceanbattle\nversion: 1\nsuites: [steps.py]\nsteps: {}")
        Path(folder, "station.yaml").write_text(f"slots: {{1: emulated}}\nretests: 0\ngate: {gate.url}")
        settings, plan = read_settings(f"{folder}/station.yaml"), read_plan(Path(folder, "plan.yaml"))
        with (
            open_station(settings, plan, Target(), Target().load_product().face, store) as (app, desk),
            serving(app) as url,
            httpx.Client(base_url=url, trust_env=False, timeout=60) as page,
        ):
            page.get("/").raise_for_status()
            scans = {"a bad code": "?", "no retests left": "OB-000001", "the gate": "STOLEN", "a step": "STRAY"}
            for why, text in scans.items():
                times, cpu = [], time.process_time()
                for _ in range(_SCANS):
                    time.sleep(0.1)
                    began = time.perf_counter()
                    if not page.post("/station/scan", json={"text": text}).json()["refused"]:
                        desk.slot.test.over.wait()
                        assert desk.slot.test.record.outcome == "REFUSED"
                    page.get("/station/view").raise_for_status()
                    times.append(time.perf_counter() - began)
                median, worst = statistics.median(times), max(worst, *times)
                print(f"refused for {why}: median {1000 * median:.0f} ms, slowest {1000 * max(times):.0f} ms")
                print(f"  {1000 * (time.process_time() - cpu) / _SCANS:.0f} ms of CPU time each, besides a step's own")
    print(f"from the scan to the redrawn page, at worst {worst:.2f} s of wall time (target {TARGET_S})")
    return worst > TARGET_S


if __name__ == "__main__":
    sys.exit(main())
