"""Run the demo line in Chromium, and save docs/images/station.png: one unit passed, and one with a dead LED."""

import argparse
import io
import re
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from PIL import Image
from playwright.sync_api import Page, sync_playwright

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


def scan(page: Page, text: str) -> None:
    """As a scanner does: keys to whatever has the focus."""
    page.keyboard.type(text)
    with page.expect_response("**/station/scan"):
        page.keyboard.press("Enter")


def wait_for(page: Page, slot: int, state: str, serial: str = "") -> None:
    page.locator(f"#slot-{slot}[data-state={state}]", has_text=serial).wait_for(timeout=PATIENCE_MS)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--out", type=Path, default=Path(__file__).parent.parent / "docs/images/station.png")
    out = parser.parse_args().out
    with tempfile.TemporaryDirectory() as folder, station(Path(folder)) as url, sync_playwright() as driver:
        browser = driver.chromium.launch(executable_path=shutil.which("chromium") or shutil.which("chromium-browser"))
        page = browser.new_page(viewport={"width": 1280, "height": 860})
        page.goto(url)
        for text in ("OP:ADA", "LOT:2611", "OB-000123", "OB-000127"):
            scan(page, text)
        wait_for(page, 1, "PASS")
        wait_for(page, 2, "FAIL")
        picture = Image.open(io.BytesIO(page.screenshot(full_page=True))).convert("RGB")
    picture.quantize(256, Image.Quantize.MAXCOVERAGE, dither=Image.Dither.NONE).save(out, optimize=True)
    print(f"{out}: {out.stat().st_size // 1000} kB")


if __name__ == "__main__":
    main()
