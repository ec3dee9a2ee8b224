"""junit.xml. A CI server that reads nothing else must still see red unless the run passed."""

from collections import Counter
from xml.etree.ElementTree import Element, SubElement, indent, tostring

from rig.core.results import Outcome, Result, Run
from rig.files.words import printable
from rig.report.terminal import harmless, headline

_TAGS: dict[Outcome, str] = {"failed": "failure", "error": "error", "skipped": "skipped", "cut off": "skipped"}


def junit(run: Run) -> str:
    tests = list(run.tests)
    if run.trouble or (run.verdict == "ERROR" and not run.tally["error"]):
        tests.append(Result("the run", "the run", "error", run.trouble or headline(run)))
    tags = Counter(_TAGS.get(test.outcome) for test in tests)
    counts = {"tests": len(tests), "failures": tags["failure"], "errors": tags["error"], "skipped": tags["skipped"]}
    totals = {name: str(count) for name, count in counts.items()}
    root = Element("testsuites")
    name = printable(f"{run.product}.{run.command.split()[-1]}")
    suite = SubElement(root, "testsuite", totals, name=name, time=f"{run.seconds:.3f}")
    suite.set("timestamp", printable(run.started.removesuffix("Z")))
    properties = SubElement(suite, "properties")
    SubElement(properties, "property", name="seed", value=str(run.seed))
    if run.bench:
        SubElement(properties, "property", name="bench", value=printable(run.bench.name))
        SubElement(properties, "property", name="emulated", value=str(run.bench.emulated).lower())
    if run.commit:
        SubElement(properties, "property", name="commit", value=printable(run.commit))
    for test in tests:
        case = SubElement(suite, "testcase", classname=name, name=printable(test.id), time=f"{test.seconds:.3f}")
        if tag := _TAGS.get(test.outcome):
            first_line = printable(test.reason)
            detail = SubElement(
                case, tag, message=f"not run: {first_line}" if tag == "skipped" and not test.excused else first_line
            )
            detail.text = harmless(test.text)
            if test.broke and tag == "failure":
                detail.set("type", printable(test.broke.id))
    indent(root)
    return f'<?xml version="1.0" encoding="utf-8"?>\n{tostring(root, "unicode")}\n'
