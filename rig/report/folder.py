"""The folder that a run leaves. summary.json is removed first and written last, so it vouches for the rest."""

import tempfile
from collections.abc import Iterable
from datetime import UTC, datetime
from pathlib import Path

from rig.core.errors import BenchError, InputError, RigError
from rig.core.results import Run
from rig.files.trace import FOLDER, SUFFIX
from rig.report.junit import junit
from rig.report.summary import SUMMARY, summary

PAGE, JUNIT = "report.html", "junit.xml"


def utc_now() -> str:
    return datetime.now(UTC).strftime("%Y-%m-%dT%H:%M:%SZ")


def clear(out: Path, inputs: Iterable[Path] = ()) -> None:
    """Make the folder ready for a run. Of what it holds, only what an earlier run left is removed."""
    for path in inputs:
        if (
            path.resolve() in (out.resolve(), (out / SUMMARY).resolve())
            or path.resolve().parent == (out / FOLDER).resolve()
        ):
            raise InputError(f"the output would replace the input {path}; name another folder with --out", out)
    try:
        out.mkdir(parents=True, exist_ok=True)
        for path in (out / SUMMARY, out / JUNIT, out / PAGE, *out.glob(f"{FOLDER}/*{SUFFIX}")):
            path.unlink(missing_ok=True)
        tempfile.TemporaryFile(dir=out).close()
    except OSError as error:
        cause = "it is a file" if out.is_file() else error.strerror
        raise InputError(f"cannot be used as the output folder: {cause}", out) from None


def publish(run: Run, out: Path) -> None:
    from rig.report.page import page  # Jinja is slow to import, and a child pytest has no use for it

    write(out / JUNIT, junit(run))
    write(out / PAGE, page(run, out))
    write(out / SUMMARY, summary(run))


def write(path: Path, text: str, blame: type[RigError] = BenchError) -> None:
    """The whole text or, on a full disk, none of it."""
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text, "utf-8", "backslashreplace", newline="\n")
    except OSError as error:
        if path.is_file() and error.filename is None:  # it was opened, and is now half written
            path.unlink()
        raise blame(f"{path}: cannot be written: {error.strerror}") from None
