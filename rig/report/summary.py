"""summary.json: the counts that a CI job reads, and after them the whole run."""

import json
from pathlib import Path

from rig.core.errors import InputError
from rig.core.results import Run
from rig.files.text import MIB, read_text
from rig.files.typed import plain, typed
from rig.files.words import quoted

SUMMARY = "summary.json"
FORMAT = 1
MOST_BYTES = 64 * MIB


def summary(run: Run) -> str:
    tally = run.tally
    fields = {
        "format": FORMAT,
        "verdict": run.verdict,
        "seed": run.seed,
        "passed": tally["passed"],
        "failed": tally["failed"],
        "errors": tally["error"],
        "skipped": tally["skipped"] + tally["cut off"],
        "configurations": run.configurations,
        "shots": run.shots,
        "requirements": {each.id: standing for each, standing in run.requirements.items()},
        "not_checked": run.not_checked,
        **plain(run),
    }
    if run.bench:
        fields["bench"]["capabilities"] = sorted(run.bench.capabilities)
    return "{\n" + ",\n".join(f' "{name}": {_laid_out(value)}' for name, value in fields.items()) + "\n}\n"


def read_run(path: Path) -> Run:
    """From a summary, or the folder that holds it."""
    path = path / SUMMARY if path.is_dir() else path
    text = read_text(path, MOST_BYTES)
    try:
        fields = json.loads(text)
    except json.JSONDecodeError as error:
        raise InputError(f"this is no run's summary, or it is cut short: {error.msg}", path, error.lineno) from None
    except (RecursionError, ValueError):
        fields = None
    if not isinstance(fields, dict) or not {"format", "tests"} <= fields.keys():
        raise InputError("this is no run's summary", path)
    if fields["format"] != FORMAT:
        raise InputError(f"this summary has format {quoted(str(fields['format']))}, and this rig reads {FORMAT}", path)
    try:
        return typed(fields, Run)
    except InputError as error:
        raise InputError(f"the summary is damaged: {error.cause}", path) from None


def _laid_out(value: object) -> str:
    """A long list gets a line for each item, so that grep and diff are of use."""
    if isinstance(value, list | tuple) and len(value) > 2:
        return "[\n  " + ",\n  ".join(map(json.dumps, value)) + "\n ]"
    return json.dumps(value)
