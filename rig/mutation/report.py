"""A run's summary for people: as text to work from, and as a page."""

import json
import re
from collections.abc import Iterator
from pathlib import Path

from jinja2 import Environment, PackageLoader, StrictUndefined

from rig.core.findings import ALIVE, EXPECT
from rig.files.words import printable
from rig.harness.product import Product
from rig.mutation.builder import Sources
from rig.mutation.checks import PORT
from rig.mutation.summary import FILE_NAME, Document

PAGE = "report.html"
WHY = {
    "unreached": "No check reaches this line.",
    "unseen": "The line runs, but the console acts exactly as before in every check.",
    "accepted": "The console acts differently, and the rig accepts it.",
    "error": "The rig stopped with an ERROR. That is no pass, but no kill either.",
}
_CONTEXT = 2
_TOKEN = re.compile(r"\w+|[-+*/%<>=!&|^]+|.", re.DOTALL)


def as_text(summary: Document) -> Iterator[str]:
    for each in summary["results"]:
        if each["outcome"] == "survived":
            evidence = ": ".join(filter(None, (each["check"], each["detail"])))
            head, old, new, tail = _split(*(" ".join(each[side].split()) for side in ("before", "after")))
            yield printable(f"{each['id']}  line {each['line']}  {each['why']}  {evidence}".rstrip())
            yield printable(f"    {head}[{old} → {new}]{tail}")
    yield f"\n{'':14}mutants  killed  survived  equivalent     raw  adjusted   lines  branches"
    for name, group in (*summary["groups"].items(), ("all", summary)):
        counts = f"{group['mutants']:7}{group['killed']:8}{group['survived']:10}{group['equivalent']:12}"
        reach = "" if group is summary else f"{_share(group, 'lines'):>8}{_share(group, 'branches'):>10}"
        yield f"{printable(name):14}{counts}{percent(group['raw_score']):>8}{percent(group['score']):>10}{reach}"
    for name, group in summary["groups"].items():
        if group["free"]:
            free = f"{group['free']} of the equivalent are only left free by the requirements"
            yield printable(f"{name}: {free}; with those as survivors, the score is {percent(group['strict_score'])}")
    if summary["errors"]:
        yield f"{summary['errors']} of the survivors stopped the rig with an ERROR, which is not counted as a kill"
    for name in summary["wrong_labels"]:
        yield f"{name} is labelled equivalent, but was killed; remove its label"
    if stale := summary["stale_labels"]:
        yield printable(f"labelled equivalent, but no longer in the firmware: {', '.join(stale)}")


def write(summary: Document, product: Product, sources: Sources, out: Path) -> Path:
    environment = Environment(loader=PackageLoader("rig.mutation"), autoescape=True, undefined=StrictUndefined)
    environment.filters |= {"percent": percent, "share": _share, "printable": printable}
    lines = {file: source.decode(errors="replace").split("\n") for file, source in sources.items()}
    page = environment.get_template("report.html").render(
        run=summary,
        title=product.title,
        requirements={ALIVE.id: ALIVE, EXPECT.id: EXPECT, PORT.id: PORT, **product.requirements},
        lines=lines,
        why=WHY,
        split=_split,
        context=_CONTEXT,
    )
    (out / FILE_NAME).write_text(json.dumps(summary, indent=1), "utf-8")
    (out / PAGE).write_text(page, "utf-8", "replace")
    return out / PAGE


def percent(value: float | None) -> str:
    """Rounded down, so that 94.99 never reads as 95.0."""
    return "–" if value is None else f"{int(value * 10 + 1e-9) / 10:.1f}%"


def _share(counts: Document, kind: str) -> str:
    hit = counts["lines_reached" if kind == "lines" else "branches_taken"]
    return percent(100 * hit / counts[kind] if counts[kind] else None)


def _split(before: str, after: str) -> tuple[str, str, str, str]:
    """What comes first in both, the old and the new text, and what comes last in both. Tokens stay whole."""
    old, new = _TOKEN.findall(before), _TOKEN.findall(after)
    head = _shared(old, new)
    tail = _shared(old[head:][::-1], new[head:][::-1])
    old_end, new_end = len(old) - tail, len(new) - tail
    return "".join(old[:head]), "".join(old[head:old_end]), "".join(new[head:new_end]), "".join(old[old_end:])


def _shared(one: list[str], other: list[str]) -> int:
    differences = (place for place, (a, b) in enumerate(zip(one, other, strict=False)) if a != b)
    return next(differences, min(len(one), len(other)))
