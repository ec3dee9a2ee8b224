import tracemalloc

import pytest
import yaml

from rig.core.errors import InputError
from rig.files import yaml as strict
from rig.files.yaml import check_format, parse_yaml, read_yaml


@pytest.fixture(autouse=True, params=["installed", "pure Python"])
def parser(request, monkeypatch):
    if request.param == "pure Python":
        monkeypatch.setattr(strict, "_LOADER", yaml.BaseLoader)


def plain(node):
    if node.is_mapping:
        return {key.text(): plain(value) for key, value in node.entries()}
    return [plain(item) for item in node.items()] if node.is_list else node.text()


def value(typed):
    return parse_yaml(f"# a comment\nkey: {typed}\n", "f.yaml").fields(["key"])["key"]


@pytest.mark.parametrize("typed", ["on", "no", "010", "0012345", "12:30", "1.10", "null", "~", "2024-01-01"])
def test_text_stays_as_typed(typed):
    assert plain(parse_yaml(f"{typed}: {typed}", "f")) == {typed: typed}


@pytest.mark.parametrize(
    ("kind", "typed", "meant"),
    [
        ("number", "1e3", 1000),
        ("number", "5e-6", 5e-6),
        ("number", "-.5", -0.5),
        ("integer", "010", 10),
        ("boolean", "OFF", False),
        ("boolean", "Yes", True),
        ("duration", "5 s", 5000),
        ("duration", "400ms", 400),
        ("duration", "1.001\xa0S", 1001),
        ("duration", "2 min", 120_000),
        ("text", '""', ""),
        ("text", '"one\n  two"', "one two"),
        ("text", "|\n  - one\n  two", "- one\ntwo\n"),
    ],
)
def test_values(kind, typed, meant):
    assert getattr(value(typed), kind)() == meant


@pytest.mark.parametrize(
    ("kind", "typed"),
    [
        *[("number", typed) for typed in ("nan", ".inf", "1e999", "1,5", "1_0", "\uff11", "", "[1]")],
        *[("integer", typed) for typed in ("1.5", "0x10", "9" * 5000)],
        *[("duration", typed) for typed in ("5", "5 m", "-1 s", "0.5 ms", "1e999 s")],
        ("boolean", "maybe"),
        ("text", ""),
        ("items", "a"),
        ("entries", "[a]"),
    ],
    ids=lambda typed: typed[:10],
)
def test_wrong_values_name_their_line(kind, typed):
    with pytest.raises(InputError, match=r"^f.yaml:2: expected"):
        getattr(value(typed), kind)()


def test_ranges_include_their_ends():
    assert value("6").integer(6, 6) == 6
    with pytest.raises(InputError, match="at least 7"):
        value("6").integer(low=7)
    with pytest.raises(InputError, match="0 to 5"):
        value("6").number(0, 5)


def test_names_match_in_any_spelling():
    assert value("Patrol_BOAT").choice(["patrol boat"]) == "patrol boat"
    assert list(value("{Hit-Again: on}").fields(optional=["salvo", "hit_again"])) == ["hit_again"]
    with pytest.raises(InputError, match='2: unknown key "slavo"; did you mean "salvo"'):
        value("{slavo: on}").fields(["salvo"])
    with pytest.raises(InputError, match='"salvo" is missing'):
        value("{}").fields(["salvo"])


def test_parse_places_the_error():
    def refuse(text):
        raise InputError(f"no cell {text}")

    assert value("b2").parse(str.upper) == "B2"
    with pytest.raises(InputError, match=r"^f.yaml:2: no cell G2$"):
        value("G2").parse(refuse)


def test_format():
    assert (check_format(None, 2), check_format(value("2"), 2)) == (1, 2)
    with pytest.raises(InputError, match="update the rig"):
        check_format(value("3"), 2)


@pytest.mark.parametrize(
    ("text", "line", "cause"),
    [
        ("a: 1\nmin: >5\nb: 2", 2, "quotes"),
        ("a: 1\nmin: >=5.5\nb: 2", 2, "quotes"),
        ("a: 1\ncolour: #FF0000\nb: 2", 2, "quotes"),
        ("a: 1\nb: {colour: #FF0000}\n", 2, "quotes"),
        ("a: 1\nb: !x y", 2, "quotes"),
        ("a: 1\nb: *x", 2, "quotes"),
        ("a: &x [*x]", 1, "comes before"),
        ("a: 1\nb: {min:1}", 2, "space after"),
        ("a: 1\nb: {min: 1,5}", 2, "point"),
        ("a: 1\nb: 2\nA: 3", 3, "lines 1 and 3"),
        ("a:\n  - x\n    - y", 3, "indented too far"),
        ("a:\n  - x: 1\n     - y: 2", 3, "indent"),
        ("a:\n    b: 1\n  c: 2", 3, "indent"),
        ("a:\n\tb: 1", 2, "tab"),
        ("a: 1\nb:2\nc: 3", 2, "space after"),
        ('a: 1\nb: "x\nc: 2\nd: 3\n', 2, "quote that opens"),
        ('a: "1"\nb: "x\nc: 2\nd: "y"\n', 2, "quote that opens"),
        ("a: it's\nb: 'x\nc: y'\n", 2, "quote that opens"),
        ('a: 1\nb: "C:\\users"', 2, "backslash"),
        ("a: 1\nb: [x, y\nc: 2\n", 2, "bracket"),
        ("a: 1\nb: \x1b", 2, "control"),
        ("a: 1\n---\nb: 2", 3, "second document"),
        ("a: &x {b: 1}\nc: {<<: *x}", 2, "merging"),
        ("```yaml\na: 1\n```", 1, "remove the ```"),
        ("", 1, "empty"),
        ("# nothing\n---\n", 1, "empty"),
    ],
)
def test_slips_are_refused_on_their_line(text, line, cause):
    with pytest.raises(InputError, match=cause) as caught:
        parse_yaml(text, "f")
    assert caught.value.line == line


CLEAN = "limits: # in µA\n  - unit: µA\n    max: 5\n"


@pytest.mark.parametrize(
    "saved",
    [
        *[CLEAN.encode(codec) for codec in ("utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252")],
        *[CLEAN.replace(*swap).encode() for swap in [("\n", "\r\n"), ("\n", "\r"), (": ", ":\t"), (" ", "\xa0")]],
        CLEAN.replace("- ", "-\t").encode(),
        f"---\n{CLEAN}\t\n---\n".encode(),
    ],
    ids=range(12),
)
def test_any_way_of_saving_reads_the_same(tmp_path, saved):
    (tmp_path / "f").write_bytes(saved)
    assert plain(read_yaml(tmp_path / "f")) == {"limits": [{"unit": "µA", "max": "5"}]}


def test_files_that_cannot_be_read(tmp_path):
    for name, data in {"big": b"#" * (strict.MAX_BYTES + 1), "zip": b"PK\3\4\0", "cut": b"\xff\xfea"}.items():
        (tmp_path / name).write_bytes(data)
    for name, cause in {"": "folder", "gone": "no such", "big": "limit", "zip": "not a text", "cut": "cut sh"}.items():
        with pytest.raises(InputError) as caught:
            read_yaml(tmp_path / name)
        assert cause in caught.value.cause


def test_aliases_work():
    assert plain(parse_yaml("a: &x [1]\nb: *x", "f")) == {"a": ["1"], "b": ["1"]}


@pytest.mark.parametrize(
    "text",
    [
        "[" * 100_000,
        "- " * 500 + "x",
        "a0: &a0 [x]\n" + "".join(f"a{n + 1}: &a{n + 1} [{f'*a{n},' * 9}]\n" for n in range(9)),
        "a0: &a0 [x]\n" + "".join(f"a{n + 1}: &a{n + 1} [*a{n}]\n" for n in range(40)),
        f"a: &a {'x' * 10_000}\nb: [{'*a,' * 1000}]",
    ],
    ids=["brackets", "dashes", "wide aliases", "deep aliases", "long aliases"],
)
def test_limits_hold_in_little_memory(text):
    tracemalloc.start()
    try:
        with pytest.raises(InputError, match="limit"):
            parse_yaml(text, "f")
        assert tracemalloc.get_traced_memory()[1] < 5_000_000
    finally:
        tracemalloc.stop()
