"""Each kind of YAML file goes through the strict reader, so what test_yaml.py shows holds for them all."""

import re
from pathlib import Path

import pytest

import rig
from rig.bench.file import read_bench
from rig.core.bundled import FIXTURES, SCENARIOS
from rig.core.errors import InputError
from rig.factory.plan import read_plan
from rig.factory.station.settings import read_settings
from rig.harness.product import load_product
from rig.scenarios.script import load_scripts

READERS = {
    FIXTURES / "benches/emulated.yaml": lambda path: read_bench(str(path)),
    FIXTURES / "plans/oceanbattle.yaml": read_plan,
    FIXTURES / "profiles/oceanbattle.yaml": lambda path: load_product("oceanbattle", path),
    FIXTURES / "profiles/advanced-mission.yaml": lambda path: load_product("advanced-mission", path),
    FIXTURES / "stations/example.yaml": lambda path: read_settings(str(path)),
    SCENARIOS / "oceanbattle/4-firing/aim-fades.yaml": lambda path: load_scripts(load_product(), [path]),
}
each_kind = pytest.mark.parametrize("sample", READERS, ids=lambda path: f"{path.parent.name}/{path.stem}")


def test_no_other_module_parses_yaml():
    package = Path(rig.__file__).parent
    sources = {path.relative_to(package).as_posix(): path.read_text("utf-8") for path in package.rglob("*.py")}
    parsing = re.compile(r"\byaml\.\w*(load|parse|compose)\w*\(|^from yaml import", re.MULTILINE)
    assert [name for name, source in sources.items() if parsing.search(source)] == ["files/yaml.py"]


@each_kind
def test_a_file_saved_by_notepad_is_read(sample, tmp_path):
    (tmp_path / sample.name).write_text(sample.read_text("utf-8").replace(": ", ":\t"), "utf-16", newline="\r\n")
    assert READERS[sample](tmp_path / sample.name)


@each_kind
@pytest.mark.parametrize(
    ("slip", "cause"), [("fromat: 1", 'did you mean "format"'), ('x: "open', "not closed"), ("x: {min:1}", "space")]
)
def test_a_slip_is_named_with_its_line(sample, tmp_path, slip, cause):
    text = sample.read_text("utf-8")
    (tmp_path / sample.name).write_text(f"{text}{slip}\n", "utf-8")
    with pytest.raises(InputError, match=cause) as caught:
        READERS[sample](tmp_path / sample.name)
    assert (Path(caught.value.file).name, caught.value.line) == (sample.name, text.count("\n") + 1)
