"""A run's verdict in words."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from pathlib import Path

from rig.core.results import Difference, Outcome, Result, Run
from rig.files.words import printable

_MOST_SHOWN = 8
_NAMES: dict[Outcome, str] = {
    "passed": "passed",
    "failed": "failed",
    "error": "in error",
    "skipped": "not run",
    "cut off": "not run",
}
_KNOWN = "with a known bug"


def harmless(text: str) -> str:
    """With its lines kept, and nothing left that could steer a terminal or spoil XML."""
    return "\n".join(map(printable, text.split("\n")))


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def some(names: Sequence[str], most: int = 12) -> str:
    return ", ".join(names[:most]) + (f" and {len(names) - most:,} more" if len(names) > most else "")


def counts(run: Run) -> str:
    tally = Counter(_KNOWN if test.excused else _NAMES[test.outcome] for test in run.tests)
    names = dict.fromkeys((*_NAMES.values(), _KNOWN))
    return ", ".join(f"{tally[name]:,} {name}" for name in names if tally[name]) or "no tests"


def headline(run: Run) -> str:
    return f"{'ERROR (no verdict)' if run.verdict == 'ERROR' else run.verdict}: {counts(run)}"


def configurations(run: Run) -> str:
    planned = len({test.place for test in run.tests if test.place})
    if run.configurations < planned:
        return f"{run.configurations:,} of {counted(planned, 'configuration')} played to the end"
    return counted(planned, "configuration") if planned else ""


def differences(run: Run) -> dict[Difference, list[Result]]:
    """Each broken ruling as it was first seen, with the tests that saw it. The commonest comes first."""
    first: dict[object, Difference] = {}
    tests = defaultdict(list)
    for test in run.tests:
        for each in test.differences:
            tests[first.setdefault((each.requirement, each.topic), each)].append(test)
    return dict(sorted(tests.items(), key=lambda each: -len(each[1])))


def notes(run: Run) -> list[str]:
    """What limits the verdict's worth."""
    lines = [run.trouble] if run.trouble else []
    lines += [f"warning: {warning}" for warning in run.warnings]
    if run.manual_only:
        lines.append("judged by the manual alone (--manual-only): no ruling was checked")
    if run.revision:
        lines.append(f"judged by a revision of the manual: {run.revision}")
    for state in ("in error", "not run"):
        reasons = Counter(test.reason for test in run.tests if _NAMES[test.outcome] == state and not test.excused)
        lines += _at_most([f"{counted(number, 'test')} {state}: {reason}" for reason, number in reasons.most_common()])
    lines += _known_bugs(run)
    lines += _at_most(
        [f"{test.title} covers {some(test.uncovered)}, whose check never fired" for test in run.tests if test.uncovered]
    )
    lines += [note for test in run.tests for note in test.notes][:_MOST_SHOWN]
    if run.false_alarm:
        lines.append(f"the chance that this run's statistics fail a fair unit is at most {run.false_alarm:.1e}")
    if run.shard:
        lines.append(f"this is only shard {run.shard}; rig merge joins the shards")
    return lines


def closing_words(run: Run, out: Path | None) -> str:
    lines = [*_differences(run), *notes(run)]
    failed = (test for test in run.tests if test.outcome == "failed")
    broken = Counter(name for test in failed for name in dict.fromkeys(f"{x.id} ({x.kind})" for x in test.broken))
    if broken:
        lines.append("broken: " + ", ".join(f"{name} in {counted(n, 'test')}" for name, n in broken.most_common()))
    unchecked = defaultdict(list)
    for name, reason in run.not_checked.items():
        unchecked[reason].append(name)
    lines += [f"not checked: {some(names)}: {reason}" for reason, names in unchecked.items()]
    lines += [f"{part.command}: {part.verdict}, {part.counts}" for part in run.parts]
    facts = [
        configurations(run),
        counted(run.shots, "shot"),
        f"{list(run.requirements.values()).count('passed')} of {len(run.specification)} requirements passed",
        f"{'emulated' if run.bench.emulated else 'physical'} bench" if run.bench else "",
        f"commit {run.commit}" if run.commit else "",
        "" if run.parts else f"seed {run.seed}",
        f"{run.seconds:.1f} s",
    ]
    lines += [headline(run), f"  {' · '.join(filter(None, facts))}"]
    return harmless("\n".join([*lines, *([f"  report: {out / 'report.html'}"] if out else [])]))


def _differences(run: Run) -> Iterator[str]:
    if found := differences(run):
        yield f"{counted(len(found), 'difference')} from the profile's rulings, on which the manual is silent:"
    for each, tests in found.items():
        about = " · ".join(filter(None, (each.requirement.text, each.topic, counted(len(tests), "test"))))
        yield f"  {each.requirement.id} ({each.requirement.kind}): {about}"
        yield f"    expected  {each.expected}\n    saw       {each.saw}"


def _known_bugs(run: Run) -> Iterator[str]:
    marked = defaultdict(list)
    for test in run.tests:
        for ticket in test.tickets:
            marked[ticket].append(test)
    for ticket, tests in marked.items():
        if failing := [test for test in tests if test.excused]:
            broken = list(dict.fromkeys(each.id for test in failing for each in test.broken))
            yield f"known bug {ticket} still breaks {some(broken)} in {counted(len(failing), 'test')}"
        else:
            yield f"known bug {ticket} no longer fails in {counted(len(tests), 'test')}; if mended, remove its mark"


def _at_most(lines: list[str]) -> list[str]:
    return (
        lines
        if len(lines) <= _MOST_SHOWN
        else [*lines[:_MOST_SHOWN], f"and {len(lines) - _MOST_SHOWN:,} more of the kind"]
    )
