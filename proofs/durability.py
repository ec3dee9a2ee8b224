"""Kill -9 at random moments, then a full disk: no shown verdict is lost, none is false, and the store always opens."""

import argparse
import sys
import tempfile
from pathlib import Path

from tests.support.durability import full_disk, kills


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--kills", type=int, default=200)
    parser.add_argument("--small-disk", help="a folder on a disk of a few MB to fill; else a file size limit stands in")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder, tempfile.TemporaryDirectory(dir=arguments.small_disk) as small:
        found = kills(Path(folder), arguments.kills)
        found += full_disk(Path(small), *([] if arguments.small_disk else ["--file-limit=1000000"]))
    print("\n".join(found) or "nothing was lost")
    return bool(found)


if __name__ == "__main__":
    sys.exit(main())
