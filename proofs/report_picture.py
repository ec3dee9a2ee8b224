"""Make the README's picture of a report: `python -m proofs.report_picture`. The firmware has one seeded bug."""

import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from playwright.sync_api import sync_playwright

from proofs.seeded_bugs import bugs, seed_bug

PICTURE = Path(__file__).parents[1] / "docs/images/report.png"
BUG = "sinking-earns-no-shot"


def main() -> None:
    with tempfile.TemporaryDirectory() as scratch, sync_playwright() as driver:
        seed_bug(next(bug for bug in bugs("oceanbattle") if bug.id == BUG), Path(scratch, "my-firmware"))
        command = [sys.executable, "-m", "rig", "matrix", "--firmware", "my-firmware", "--out", "out"]
        if subprocess.run(command, cwd=scratch, capture_output=True, check=False).returncode != 1:
            raise SystemExit("the matrix did not fail")
        browser = driver.chromium.launch(executable_path=shutil.which("chromium"))
        page = browser.new_page(viewport={"width": 1280, "height": 900})
        page.goto(Path(scratch, "out/report.html").as_uri())
        page.screenshot(path=PICTURE)


if __name__ == "__main__":
    main()
