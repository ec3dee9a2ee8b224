"""`rig referee`: judge logged games, one a line, as they arrive."""

import argparse
import json
import sys
from collections import Counter
from collections.abc import Iterator
from contextlib import ExitStack
from importlib.metadata import entry_points
from pathlib import Path
from typing import Any, Literal

from rig.core.errors import BenchError, ExitStatus, InputError, suggest
from rig.core.referee import Foul, Logged, Referee, RefereeFactory
from rig.files.jsonl import Line, json_lines
from rig.files.text import as_text, open_bytes
from rig.files.words import fold, printable, quoted

GROUP = "rig.referees"

Finding = Literal["legal", "illegal", "malformed"]


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", metavar="FILE", help="JSON Lines, one game a line; - reads standard input")
    parser.add_argument("--product", default="oceanbattle", metavar="NAME", help="whose rules (default: %(default)s)")
    parser.add_argument("--tables", type=Path, metavar="FILE", help="the game's tables, for a product that needs them")
    parser.add_argument("--json", action="store_true", help="print one JSON line for each game")


def run(arguments: argparse.Namespace) -> ExitStatus:
    referee = _factory(arguments.product)(arguments.tables)
    name = "<stdin>" if arguments.file == "-" else arguments.file
    tally: Counter[Finding] = Counter()
    for number, line in enumerate(_lines(arguments.file), 1):
        finding, foul = _judge(referee, line)
        tally[finding] += 1
        if arguments.json:
            print(json.dumps({"format": 1, **_verdict(number, line, finding, foul, referee.step_name)}), flush=True)
        if foul and finding == "malformed":
            print(printable(f"{name}:{line.number}: cannot judge game {number}: {foul.reason}"), file=sys.stderr)
        elif foul and not arguments.json:
            step = "" if foul.step is None else f", {referee.step_name} {foul.step}"
            print(printable(f"{name}:{line.number}: game {number}{step}: {foul.reason}"), flush=True)
    if not tally:
        raise InputError("there are no games to judge", name)
    summary = f"{tally['legal']:,} legal, {tally['illegal']:,} illegal, {tally['malformed']:,} malformed"
    print(summary, file=sys.stderr if arguments.json else sys.stdout)
    if tally["malformed"]:
        return ExitStatus.BAD_INPUT
    return ExitStatus.FAILED if tally["illegal"] else ExitStatus.PASSED


def _factory(product: str) -> RefereeFactory:
    installed = entry_points(group=GROUP)
    if not installed:
        raise BenchError("no referee is registered; install the rig with pip")
    matching = {point.value: point for point in installed if fold(point.name) == fold(product)}
    if not matching:
        raise InputError(f"no referee for {quoted(product)}; {suggest(product, sorted(installed.names))}")
    if len(matching) > 1:
        raise BenchError(f"{' and '.join(sorted(matching))} both claim to referee {product}; uninstall one")
    [point] = matching.values()
    try:
        factory: RefereeFactory = point.load()
    except (ImportError, AttributeError) as error:
        raise BenchError(f"the referee for {product} ({point.value}) does not load: {error}") from error
    return factory


def _lines(file: str) -> Iterator[Line]:
    with ExitStack() as stack:
        source = open(sys.stdin.fileno(), "rb", closefd=False) if file == "-" else open_bytes(file)  # noqa: SIM115
        yield from json_lines(stack.enter_context(as_text(stack.enter_context(source))))


def _judge(referee: Referee, line: Line) -> tuple[Finding, Foul | None]:
    if line.fault:
        return "malformed", Foul(line.fault)
    try:
        foul = referee.judge(Logged(line.value))
    except InputError as error:
        return "malformed", Foul(str(error))
    if foul is not None and not isinstance(foul, Foul):
        raise BenchError(f"a referee answers with a Foul or None, but this one answered {foul!r}")
    return "legal" if foul is None else "illegal", foul


def _verdict(number: int, line: Line, finding: Finding, foul: Foul | None, step_name: str) -> dict[str, Any]:
    if foul is None:
        return {"game": number, "ok": True}
    verdict = {"game": number, "ok": False, step_name: foul.step, "reason": foul.reason}
    if finding == "malformed":
        verdict |= {"reason": f"line {line.number}: {foul.reason}", "malformed": True, "line": line.number}
    return verdict
