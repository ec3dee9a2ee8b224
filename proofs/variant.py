"""Another maker's firmware passes the matrix with a profile and a bench file of its own, and no change to the rig.

python -m proofs.variant [FLAGS OF rig matrix]
"""

import sys
import tempfile
from pathlib import Path

from rig.cli import main
from tests.support.variant import BENCH, PROFILE, make_variant

with tempfile.TemporaryDirectory() as scratch:
    target = ["--firmware", str(make_variant(Path(scratch))), "--profile", str(PROFILE), "--bench", str(BENCH)]
    sys.exit(main(["matrix", *target, "--out", "reports/variant", *sys.argv[1:]]))
