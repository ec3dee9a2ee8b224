"""Child processes that wind up in good order, on Windows too."""

import os
import subprocess
import sys
from typing import Any

# For `Popen`: Ctrl-C at the terminal then reaches only the rig, which ends the child when it is ready.
APART: dict[str, Any] = {"start_new_session": True}
if sys.platform == "win32":
    APART = {"creationflags": subprocess.CREATE_NEW_PROCESS_GROUP}


def take_standard_input() -> int:
    """A private descriptor for it, which a thread can block on. Standard input itself is left empty.

    On Windows a library that is being loaded looks at standard input, and would wait for that thread's read to end.
    """
    own = os.dup(0)
    nothing = os.open(os.devnull, os.O_RDONLY)
    os.dup2(nothing, 0)
    os.close(nothing)
    return own
