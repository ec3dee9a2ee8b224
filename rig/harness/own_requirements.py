"""Requirements that a project declares, beside those of its product."""

import re
from collections.abc import Iterable
from pathlib import Path

from rig.core.findings import ALIVE, EXPECT, Requirement
from rig.files.words import fold, quoted
from rig.files.yaml import check_format, read_yaml

FORMAT = 1
_ID = re.compile(r"\w[\w.-]{0,39}")


def read_requirements(path: Path, taken: Iterable[str]) -> dict[str, Requirement]:
    fields = read_yaml(path).fields(["requirements"], ["format"])
    check_format(fields.get("format"), FORMAT)
    reserved, requirements = set(map(fold, (*taken, ALIVE.id, EXPECT.id))), {}
    for key, value in fields["requirements"].entries():
        name, text = key.text().strip(), " ".join(value.text().split())
        if not _ID.fullmatch(name):
            raise key.error(f"{quoted(name)} is no id; use up to 40 letters, digits, dots and dashes, as in CUST-7")
        if fold(name) in reserved:
            raise key.error(f"{quoted(name)} is a requirement already; give yours another id")
        if not text:
            raise value.error(f"say what {name} requires")
        requirements[name] = Requirement(name, "project", text)
    return requirements
