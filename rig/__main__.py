import sys
from pathlib import Path

# As the command `rig` does not, this must not take a pytest.py or yaml.py of the current folder for the library.
if not sys.flags.safe_path and sys.path[:1] == [str(Path.cwd())]:
    del sys.path[0]

from rig.cli import main

sys.exit(main())
