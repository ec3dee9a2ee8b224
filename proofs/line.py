"""Write the files of docs/line.md into a new folder, and run stand-ins for the hardware and systems that they name."""

import argparse
import sys
import threading
from contextlib import suppress
from pathlib import Path

from tests.support.line import stand_in_line


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    folder = parser.parse_args().folder.resolve()
    if folder.exists():
        parser.error(f"{folder} is there already; name a new folder")
    folder.mkdir(parents=True)
    with stand_in_line(folder) as line, suppress(KeyboardInterrupt):

        def show_labels() -> None:
            while True:
                print(f"the printer got:\n{line.printer.labels.get()}", flush=True)

        threading.Thread(target=show_labels, daemon=True).start()
        print(f"The line is ready in {folder}. Enter mends the board's dead switch, and Ctrl-C stops.", flush=True)
        for _ in sys.stdin:
            line.board.dead_keys.clear()
            print("the switch is mended", flush=True)


if __name__ == "__main__":
    main()
