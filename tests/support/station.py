"""A station as a command, and a scanner's keys in a browser."""

import re
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from playwright.sync_api import Page

PATIENCE_MS = 300_000


@contextmanager
def station(folder: Path, *flags: str) -> Iterator[str]:
    """The address of a `rig station` that runs in `folder`."""
    command = [sys.executable, "-m", "rig", "station", "--port", "0", *flags]
    with subprocess.Popen(command, cwd=folder, stderr=subprocess.PIPE, text=True) as process:
        try:
            said = process.stderr.readline()
            if not (url := re.search(r"http://\S+", said)):
                raise RuntimeError(f"the station did not start: {said}")
            yield url[0]
        finally:
            process.terminate()
            sys.stderr.write(process.stderr.read())


def scan(page: "Page", *texts: str) -> None:
    """As a scanner does: keys to whatever has the focus. It returns once the page shows what came of each."""
    for text in texts:
        page.keyboard.type(text)
        with page.expect_response("**/station/scan") as answered:
            page.keyboard.press("Enter")
        taken = answered.value.request.post_data_json["id"]
        page.locator(f".desk[data-taken~='{taken}']").wait_for(timeout=PATIENCE_MS)


def wait_for(page: "Page", slot: int, state: str, serial: str = "") -> None:
    page.locator(f"#slot-{slot}[data-state={state}]", has_text=serial).wait_for(timeout=PATIENCE_MS)


def sign(page: "Page", name: str, secret: str) -> None:
    """In the dialog that is open, or is about to."""
    page.locator("#sign[open] [name=name]").fill(name)
    page.locator("#sign [name=secret]").fill(secret)
    page.keyboard.press("Enter")
