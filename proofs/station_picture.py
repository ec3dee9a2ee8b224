"""Run the demo line in Chromium, and save docs/images/station.png: one unit passed, and one with a dead LED."""

import argparse
import io
import shutil
import tempfile
from pathlib import Path

from PIL import Image
from playwright.sync_api import sync_playwright

from tests.support.station import scan, station, wait_for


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
