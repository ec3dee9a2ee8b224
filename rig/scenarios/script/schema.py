"""A JSON Schema of one product's scenarios, with which editors complete and check them.

It knows the usual spellings. The rig itself takes more, such as any letter case, and checks more.
"""

import re
from collections.abc import Iterable
from typing import Any

from rig.scenarios.dialect import Dialect, Plain
from rig.scenarios.document import FORMAT, LARGEST_SEED
from rig.scenarios.script.actions import verbs
from rig.scenarios.script.expectations import aspects

_TEXT = {"type": ["string", "number"]}


def one_or_more(schema: Plain) -> Plain:
    return {"anyOf": [schema, {"type": "array", "items": schema, "minItems": 1}]}


def closed(properties: Plain, **more: Any) -> Plain:
    return {"type": "object", "properties": properties, "additionalProperties": False, **more}


def _described(description: str, schema: Plain) -> Plain:
    return {"description": description, **schema}


def _starting_with(words: Iterable[str]) -> str:
    """JSON Schema's patterns have no flag for letter case."""
    either_case = (re.sub("[a-z]", lambda letter: f"[{letter[0]}{letter[0].upper()}]", word) for word in words)
    return f"^({'|'.join(either_case)})( |$)"


def _step(dialect: Dialect[Any]) -> Plain:
    expectation = {"$ref": "#/definitions/expectation"}
    kinds = {
        **dict.fromkeys(dialect.actors, one_or_more({"$ref": "#/definitions/action"})),
        "expect": _described("What must hold now.", expectation),
        "wait": _described(
            "A time, counted from the start of the last plain action.",
            {"type": "string", "pattern": "^[0-9.]+ ?[A-Za-z]+$", "examples": ["5 s", "400 ms"]},
        ),
        "wait until": _described("Wait until this holds.", expectation),
    }
    if dialect.product.units > 1:
        faults = ["unplug", "plug in", "sound", "lose 20%", "repeat 20%", "corrupt 20%", "delay 200 ms"]
        faults += ["truncate 20%", "noise 20%", "from console 1, unplug"]
        pattern = _starting_with(fault.split()[0] for fault in faults).replace("( |$)", "([ ,]|$)")
        kinds["link"] = _described("The cable from now on.", {"type": "string", "pattern": pattern, "examples": faults})
    takes = _described("How long the wait must be.", {"type": "string", "examples": ["5 s ± 0.5 s", "0 s to 2 s"]})
    return closed(
        {**kinds, "takes": takes},
        minProperties=1,
        dependencies={"takes": ["wait until"]},
        **{"if": {"required": ["takes"]}, "then": {"maxProperties": 2}, "else": {"maxProperties": 1}},
    )


def _expectation(dialect: Dialect[Any]) -> Plain:
    values = {
        "sound": {"enum": [*{**dialect.product.clips(), **dialect.clip_roles}, "none"]},
        "heard": one_or_more({"enum": [*{**dialect.product.clips(), **dialect.clip_roles}, "none"]}),
        "sent": {"type": "string", "examples": ["9 to 12 frames", "at most 12 frames", "none"]},
        **dict.fromkeys(("message", "no message"), one_or_more({"enum": list(dialect.messages)})),
    }
    known = {
        name: _described(each.help, values.get(name, one_or_more(_TEXT))) for name, each in aspects(dialect).items()
    }
    looks = {"[0-9]$": {"enum": list(dialect.looks)}} if dialect.looks else {}
    return closed(known, patternProperties=looks, minProperties=1)


def json_schema(dialect: Dialect[Any]) -> Plain:
    product, known = dialect.product, verbs(dialect)
    requirements = [{"const": each.id, "description": each.text} for each in product.requirements.values()]
    given = {"$ref": "#/definitions/given"}
    outline = {
        "format": {"const": FORMAT},
        "product": {"const": product.name},
        "name": _described("What the scenario shows, in a sentence.", _TEXT),
        "covers": _described("The requirements whose checks it makes fire.", one_or_more({"oneOf": requirements})),
        "tags": _described("Words to select it by, with rig run --tag.", one_or_more(_TEXT)),
        "known bug": _described("The ticket of the bug that makes it fail.", _TEXT),
        "conventions": _described("It pins the conventions of the rig's own firmware.", {"type": "boolean"}),
        "seed": _described("Fixes all chance.", {"type": "integer", "minimum": 0, "maximum": LARGEST_SEED}),
        "given": _described("Where the steps begin.", {"anyOf": [given, {"enum": ["off", False]}]}),
        "twin": _described("Changes to given, for a second game that must look the same.", given),
        "steps": {"type": "array", "items": _step(dialect)},
    }
    action = {
        "type": "string",
        "description": "\n".join(f"{verb.example}: {verb.help}" for verb in known.values()),
        "pattern": _starting_with(known),
        "examples": [verb.example for verb in known.values()],
    }
    return {
        "$schema": "http://json-schema.org/draft-07/schema#",
        "title": f"A scenario for {product.title}",
        **closed(outline, required=["steps"]),
        "definitions": {
            "given": dialect.given_schema,
            "action": action,
            "expectation": closed({key: {"$ref": "#/definitions/unit"} for key in dialect.actors}, minProperties=1),
            "unit": _expectation(dialect),
        },
    }
