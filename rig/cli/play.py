"""`rig play`: the emulated consoles in a browser."""

import argparse
import sys
import threading
import webbrowser
from contextlib import closing, suppress
from pathlib import Path

from rig.cli import _options
from rig.core.errors import ExitStatus, require_extra
from rig.files.words import printable
from rig.play.live import LivePlay


def add_arguments(parser: argparse.ArgumentParser) -> None:
    _options.add_target(parser, "product", "profile", "manual-only", "firmware", "seed")
    add = parser.add_argument
    add("--port", type=int, default=8100, metavar="N", help="on this computer; 0 takes a free one (default: 8100)")
    add("--out", type=Path, default=Path("reports", "play"), metavar="DIR", help="for scenarios (default: %(default)s)")
    add("--open", action="store_true", help="open the page in your browser")


def run(arguments: argparse.Namespace) -> ExitStatus:
    for module in ("fastapi", "uvicorn", "numpy"):
        require_extra(module, "play")
    from rig.play.app import create_app
    from rig.web.server import serving

    with closing(LivePlay(_options.target(arguments))) as play:
        product = _options.warn_of(play.product)
        with serving(create_app(play, arguments.out), port=arguments.port) as url, suppress(KeyboardInterrupt):
            print(f"Play {product.title} at {url}/ (Ctrl-C ends it)", flush=True)
            if arguments.open:
                webbrowser.open(url)
            threading.Event().wait()
        play.settle()
    for finding in play.findings:
        print(*map(printable, str(finding).split("\n")), sep="\n")
    if play.findings:
        return ExitStatus.FAILED
    troubles = play.troubles or [*filter(None, [play.trouble])]
    if troubles or not play.checked:
        print(f"rig: no verdict: {'; '.join(troubles) or 'nothing was checked'}", file=sys.stderr)
        return ExitStatus.NO_VERDICT
    return ExitStatus.PASSED
