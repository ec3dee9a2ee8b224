"""The worker's process: it loads what every plan needs, and only then asks which plan it is to run."""

import gc

gc.disable()  # all that is loaded before the first scan is there to stay

from rig.factory.worker.plugin import serve  # noqa: E402

serve()
