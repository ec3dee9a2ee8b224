"""A station of an earlier release goes on forwarding to a PostgreSQL that this release uses, and can still read it."""

import argparse
import subprocess
import sys
import tempfile
from pathlib import Path

from rig.factory.records.history import log_repair
from rig.factory.records.store import Store
from tests.support.postgres import Postgres

_STEPS = "def test_gap(measure):\n    measure('gap', 5, low=4, high=6)\n"


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("earlier", metavar="PYTHON", help="one that has the earlier release installed")
    pythons = {"old": parser.parse_args().earlier, "new": sys.executable}
    with Postgres() as server, tempfile.TemporaryDirectory() as folder:
        url = server.new_database()
        Path(folder, "steps.py").write_text(_STEPS)
        Path(folder, "plan.yaml").write_text("product: oceanbattle\nversion: 1\nsuites: [steps.py]\nsteps: {}")

        def rig(release: str, *words: str) -> str:
            return subprocess.check_output([pythons[release], "-m", "rig", *words], cwd=folder, text=True)

        for number, release in enumerate(("old", "new", "old")):
            rig(release, "accept", f"U{number}", "--plan", "plan.yaml", "--bench", "emulated", "--db", f"{release}.db")
            if release == "new":
                with Store(Path(folder, "new.db")) as local:
                    log_repair(local, "U1", "REFLOW", "")
            rig(release, "records", "forward", "--db", f"{release}.db", "--to", url)
        with Store(url) as central:
            found = [each.serial for each in central.records()], [each.code for each in central.journal.latest()]
        read_back = rig("old", "records", "show", "U1", "--db", url)
    held = found == (["U0", "U1", "U2"], ["REFLOW"]) and "PASS" in read_back
    print("both releases forward to one store" if held else f"the store holds {found}")
    return not held


if __name__ == "__main__":
    sys.exit(main())
