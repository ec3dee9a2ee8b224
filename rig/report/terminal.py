"""A run's verdict in words."""

from collections import Counter
from collections.abc import Sequence
from pathlib import Path

from rig.core.results import Outcome, Run
from rig.files.words import printable

_MOST_SHOWN = 8
_NAMES: dict[Outcome, str] = {
    "passed": "passed",
    "failed": "failed",
    "error": "in error",
    "skipped": "not run",
    "cut off": "not run",
}


def harmless(text: str) -> str:
    """With its lines kept, and nothing left that could steer a terminal or spoil XML."""
    return "\n".join(map(printable, text.split("\n")))


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def some(names: Sequence[str], most: int = 12) -> str:
    return ", ".join(names[:most]) + (f" and {len(names) - most:,} more" if len(names) > most else "")


def counts(run: Run) -> str:
    tally, parts = run.tally, Counter[str]()
    for outcome, name in _NAMES.items():
        parts[name] += tally[outcome]
    return ", ".join(f"{number:,} {name}" for name, number in parts.items() if number) or "no tests"


def headline(run: Run) -> str:
    return f"{'ERROR (no verdict)' if run.verdict == 'ERROR' else run.verdict}: {counts(run)}"


def notes(run: Run) -> list[str]:
    """What limits the verdict's worth."""
    reasons = Counter(test.message.partition("\n")[0] for test in run.tests if test.outcome in ("skipped", "cut off"))
    lines = [run.trouble] if run.trouble else []
    lines += [f"{counted(number, 'test')} not run: {reason}" for reason, number in reasons.most_common(_MOST_SHOWN)]
    boasts = [
        f"{test.title} covers {some(test.uncovered)}, whose check never fired" for test in run.tests if test.uncovered
    ]
    lines += boasts[:_MOST_SHOWN]
    if len(boasts) > _MOST_SHOWN:
        lines.append(f"and {len(boasts) - _MOST_SHOWN:,} more cover what they did not check")
    lines += [note for test in run.tests for note in test.notes][:_MOST_SHOWN]
    if run.false_alarm:
        lines.append(f"the chance that this run's statistics fail a fair unit is at most {run.false_alarm:.1e}")
    if run.shard:
        lines.append(f"this is only shard {run.shard}; rig merge joins the shards")
    return lines


def closing_words(run: Run, out: Path | None) -> str:
    standings = run.requirements
    lines = notes(run)
    broken = Counter(test.broke.id for test in run.tests if test.broke)
    if broken:
        lines.append("broken: " + ", ".join(f"{name} ({counted(n, 'test')})" for name, n in broken.most_common()))
    if unchecked := [each.id for each, standing in standings.items() if standing == "not checked"]:
        lines.append(f"not checked: {some(unchecked)}")
    facts = [
        *([counted(run.configurations, "configuration")] if run.configurations else []),
        counted(run.shots, "shot"),
        f"{list(standings.values()).count('passed')} of {len(run.specification)} requirements passed",
        *([f"{'emulated' if run.bench.emulated else 'physical'} bench"] if run.bench else []),
        f"seed {run.seed}",
        f"{run.seconds:.1f} s",
    ]
    lines += [headline(run), f"  {' · '.join(facts)}", *([f"  report: {out / 'report.html'}"] if out else [])]
    return harmless("\n".join(lines))
