"""What a run found, as the document in mutation.json. The text and the page are both made from it."""

import json
from collections import Counter
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any, NamedTuple

from rig.core.errors import InputError
from rig.files.text import MIB, read_text
from rig.mutation.coverage import Coverage, FileCoverage, numbers
from rig.mutation.mutants import Mutant
from rig.mutation.plan import Label, MutationPlan
from rig.mutation.trial import MutantResult

FORMAT = 1
FILE_NAME = "mutation.json"

Document = dict[str, Any]

_SAME_CODE = Label("At -O2 it compiles to the same object code as the original.", "the compiler")


class EarlierRun(NamedTuple):
    seed: int
    tried: frozenset[str]
    survivors: frozenset[str]


def summarise(plan: MutationPlan, verdicts: Mapping[Mutant, MutantResult], coverage: Coverage) -> Document:
    in_order = sorted(verdicts, key=lambda mutant: (mutant.file, mutant.start, mutant.id))
    results = [_result(plan, mutant, verdicts[mutant]) for mutant in in_order if verdicts[mutant].fate != "invalid"]
    files: Document = {
        file: _coverage(each) | {"group": group} for file, each in coverage.items() if (group := plan.group(file))
    }
    groups = {
        name: _score([each for each in results if each["group"] == name])
        | {key: sum(each[key] for each in files.values() if each["group"] == name) for key in _COUNTS}
        for name in plan.groups
    }
    kills = Counter(each["requirement"] for each in results if each["outcome"] == "killed")
    return _score(results) | {
        "not_compiled": len(verdicts) - len(results),
        "groups": groups,
        "requirements": dict(kills.most_common()),
        "wrong_labels": [
            each["id"] for each in results if each["outcome"] == "killed" and each["id"] in plan.equivalents
        ],
        "coverage": dict(sorted(files.items())),
        "results": results,
    }


def read_earlier(path: Path, product: str) -> EarlierRun:
    """From a run's folder, or its mutation.json."""
    path = path / FILE_NAME if path.is_dir() else path
    text = read_text(path, 256 * MIB)
    try:
        document = json.loads(text)
        version, its_product, seed = int(document["format"]), document["product"], int(document["seed"])
        outcomes = {each["id"]: each["outcome"] for each in document["results"]} if version <= FORMAT else {}
    except (ValueError, KeyError, TypeError, OverflowError, RecursionError):
        raise InputError(f"this is not the {FILE_NAME} of a run of rig mutate", path) from None
    if version > FORMAT:
        raise InputError(f"this is in format {version}, but this rig reads up to format {FORMAT}; update the rig", path)
    if its_product != product:
        raise InputError(f"that run was of {its_product}, and this one is of {product}", path)
    return EarlierRun(seed, frozenset(outcomes), frozenset(name for name in outcomes if outcomes[name] == "survived"))


def _result(plan: MutationPlan, mutant: Mutant, verdict: MutantResult) -> Document:
    label = _SAME_CODE if verdict.fate == "same code" else plan.equivalents.get(mutant.id)
    # A label never overrules what was observed: a kill, or an error.
    if verdict.fate == "killed":
        outcome = {"outcome": "killed", "requirement": verdict.requirement}
    elif label and verdict.fate != "error":
        outcome = {"outcome": "equivalent", "reason": label.reason, "labelled": label.credit, "kind": label.kind}
    else:
        outcome = {"outcome": "survived", "why": verdict.fate}
    place = {"id": mutant.id, "group": plan.group(mutant.file), "file": mutant.file, "line": mutant.line}
    change = {"operator": mutant.operator, "before": mutant.before, "after": mutant.after}
    return {**place, **change, **outcome, "check": verdict.check, "detail": verdict.detail}


def _score(results: Sequence[Document]) -> Document:
    outcomes = Counter(each["outcome"] for each in results)
    killed, distinct = outcomes["killed"], len(results) - outcomes["equivalent"]
    free = sum(each.get("kind") == "free" for each in results)
    return {
        "mutants": len(results),
        "killed": killed,
        "survived": outcomes["survived"],
        "equivalent": outcomes["equivalent"],
        "free": free,
        "errors": sum(each.get("why") == "error" for each in results),
        "raw_score": 100 * killed / len(results) if results else None,
        "strict_score": 100 * killed / (distinct + free) if distinct + free else None,
        "score": 100 * killed / distinct if distinct else None,
    }


_COUNTS = ("lines", "lines_reached", "branches", "branches_taken")


def _coverage(file: FileCoverage) -> Document:
    return {
        "lines": file.lines.bit_count(),
        "lines_reached": file.reached.bit_count(),
        "branches": sum(count for count, _ in file.branches.values()),
        "branches_taken": sum(taken.bit_count() for _, taken in file.branches.values()),
        "lines_missed": numbers(file.lines & ~file.reached),
        "branches_missed": [
            line for line, (count, taken) in sorted(file.branches.items()) if taken.bit_count() < count
        ],
    }
