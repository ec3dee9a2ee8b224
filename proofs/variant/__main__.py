import sys
import tempfile
from pathlib import Path

from proofs.variant import BENCH, PROFILE, make_variant
from rig.cli import main

with tempfile.TemporaryDirectory() as scratch:
    target = ["--firmware", str(make_variant(Path(scratch))), "--profile", str(PROFILE), "--bench", str(BENCH)]
    sys.exit(main(["matrix", *target, "--out", "reports/variant", *sys.argv[1:]]))
