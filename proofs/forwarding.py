"""Four stations forward to one PostgreSQL that crashes and restarts under them: every record arrives exactly once."""

import argparse
import sys
import tempfile
from pathlib import Path

from tests.support.forwarding import prove
from tests.support.postgres import Postgres


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--outages", type=int, default=20)
    outages = parser.parse_args().outages
    with Postgres() as server, tempfile.TemporaryDirectory() as folder:
        found = prove(server, Path(folder), outages)
    print("\n".join(found) or f"every record arrived exactly once, through {outages} outages")
    return bool(found)


if __name__ == "__main__":
    sys.exit(main())
