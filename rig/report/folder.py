"""The folder that a run leaves. It holds all of one run's reports or none: never an earlier run's, nor half a file."""

import os
import sys
import tempfile
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import replace
from datetime import UTC, datetime
from pathlib import Path

from rig.core.errors import BenchError, InputError, RigError
from rig.core.results import Run
from rig.core.signals import always
from rig.files.trace import FOLDER, SUFFIX, keep_trace, kept_trace
from rig.report.history import History
from rig.report.junit import junit
from rig.report.summary import SUMMARY, summary

PAGE, JUNIT = "report.html", "junit.xml"
_RESULTS = (SUMMARY, "mutation.json", JUNIT, PAGE)  # of any command, since they share the page's name
FOUND = "found"  # the folder of the scenarios that repeat a failure


def utc_now() -> str:
    return datetime.now(UTC).strftime("%Y-%m-%dT%H:%M:%SZ")


def would_replace(out: Path, path: Path) -> bool:
    real = path.resolve()
    return (
        real in (out.resolve(), *((out / name).resolve() for name in _RESULTS))
        or real.parent == (out / FOLDER).resolve()
    )


@contextmanager
def claimed(out: Path, inputs: Iterable[Path] = ()) -> Iterator[None]:
    """Have the folder for this run alone. Of what it holds, only what an earlier run left is removed."""
    for path in inputs:
        if would_replace(out, path):
            raise InputError(f"the output would replace the input {path}; name another folder with --out", out)
    with _usable(out):
        out.mkdir(parents=True, exist_ok=True)
        lock = _lock(out)
    try:
        clear(out)
        yield
    finally:
        os.close(lock)


def clear(out: Path) -> None:
    with _usable(out):
        out.mkdir(parents=True, exist_ok=True)
        for path in (*(out / name for name in _RESULTS), *out.glob(f"{FOLDER}/*{SUFFIX}")):
            path.unlink(missing_ok=True)
        tempfile.TemporaryFile(dir=out).close()


def clear_found(out: Path) -> None:
    """Remove the scenarios that an earlier run found, and nothing that a person put beside them."""
    for path in out.glob(f"{FOUND}/*.yaml"):
        if path.is_file() and path.read_bytes().startswith(b"# Found by rig "):
            path.unlink()


def withdraw(out: Path) -> None:
    """Remove the reports of an earlier run, when this one cannot even start."""
    if any((out / name).exists() for name in _RESULTS):
        with suppress(InputError), claimed(out):
            pass


def with_traces(run: Run, sources: Sequence[Path], out: Path) -> Run:
    """Copy each test's trace to `out`. `sources` has, for each test, the folder or summary that it came from."""
    tests = []
    for test, source in zip(run.tests, sources, strict=True):
        kept = kept_trace(source if source.is_dir() else source.parent, test.trace)
        tests.append(replace(test, trace=keep_trace(kept.read_bytes(), out, test.id) if kept else ""))
    return replace(run, tests=tuple(tests))


def prepare_to_publish() -> None:
    """For a command that has to wait for its tests anyway."""
    from rig.report.page import template

    template()


def publish(run: Run, out: Path, history: History | None = None) -> None:
    """summary.json comes last, so it vouches for the rest."""
    from rig.report.page import page  # Jinja is slow to import, and a worker has no use for it

    _write_all({out / JUNIT: junit(run), out / PAGE: page(run, out, history), out / SUMMARY: summary(run)}, BenchError)


def write(path: Path, text: str, blame: type[RigError] = BenchError) -> None:
    """The whole text or, on a full disk, the file as it was."""
    if not path.exists() or path.is_file():
        _write_all({path.resolve() if path.is_symlink() else path: text}, blame)
        return
    try:  # a pipe or a device
        path.write_text(text, "utf-8", "backslashreplace", newline="\n")
    except OSError as error:
        raise blame(f"{path}: cannot be written: {error.strerror}") from None


def _write_all(texts: dict[Path, str], blame: type[RigError]) -> None:
    """No file takes its name until all of them have been written."""
    drafts = {path: path.with_name(f".rig-{os.getpid()}-{number}.part") for number, path in enumerate(texts)}
    leftovers = list(drafts.values())

    def clean_up() -> None:
        for leftover in leftovers:
            with suppress(OSError):
                leftover.unlink()

    with always(clean_up):
        try:
            for path, text in texts.items():
                path.parent.mkdir(parents=True, exist_ok=True)
                drafts[path].write_text(text, "utf-8", "backslashreplace", newline="\n")
            for path, draft in drafts.items():
                leftovers.append(draft.replace(path))
        except OSError as error:
            raise blame(f"{path}: cannot be written: {error.strerror}") from None
        leftovers.clear()


@contextmanager
def _usable(out: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        cause = "it is a file" if out.is_file() else error.strerror
        raise InputError(f"cannot be used as the output folder: {cause}", out) from None


def _lock(out: Path) -> int:
    """A descriptor that holds the folder. The system lets go of it however the process ends."""
    busy = InputError("another run is writing to this folder; wait for it, or name another with --out", out)
    if sys.platform == "win32":
        try:
            return os.open(out / ".rig-lock", os.O_CREAT | os.O_EXCL | os.O_TEMPORARY)
        except FileExistsError:
            raise busy from None
    import fcntl

    folder = os.open(out, os.O_RDONLY)
    try:
        fcntl.flock(folder, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except BlockingIOError:
        os.close(folder)
        raise busy from None
    except OSError:  # Some network file systems lock nothing, which is no reason not to run.
        pass
    return folder
