import pytest

from rig.core.errors import InputError
from rig.files.table import read_table

CLEAN = "part,value\nA,74.030\nA,-0.5\nB,1200\n"
GERMAN = "part;value\nA;74,030\nA;-0,5\nB;1.200\n"


@pytest.fixture
def read(tmp_path):
    def run(content):
        (path := tmp_path / "study.csv").write_bytes(content if isinstance(content, bytes) else content.encode())
        return read_table(path, ["value"], ["part"])

    return run


@pytest.mark.parametrize(
    "saved",
    [
        CLEAN,
        GERMAN,
        CLEAN.replace(",", ";"),
        CLEAN.replace(",", " , "),
        CLEAN.replace("\n", ",,\r\n"),
        CLEAN.replace("\n", "\r,\r\r"),
        CLEAN.encode("utf-8-sig"),
        GERMAN.replace(";", "\t").encode("utf-16"),
        ('Gage 3, "µm; week 7\n;\n' + GERMAN).encode("cp1252"),
        "sep=;\n" + GERMAN,
        ',PART , Value (mm),note\n,A,74.030,"two\nlines"\n,a,\N{MINUS SIGN}0.5\n,B,1.2E+03\n',
        '"part","value"\n"A","74,030"\n"A","-0,5"\n"B","1 200"\n',
        CLEAN.replace("1200", '"1,200.0"'),
        CLEAN.replace("1200", "\uff11\uff12\uff10\uff10"),
        CLEAN.replace("B", "part,value\nB"),
    ],
    ids=range(15),
)
def test_however_it_was_saved(read, saved):
    table = read(saved)
    assert (table.labels("part"), table.numbers("value")) == (["A", "A", "B"], [74.03, -0.5, 1200])


def test_units_notes_and_totals_are_left_out(read):
    table = read("part,value\n,mm\nA,1\n# checked, twice, by eye\nA Total,1\nB,2\nMax:,2\nExported by the lab\n")
    assert (table.numbers("value"), table.lines, table.left_out) == ([1, 2], [3, 6], [2, 4, 5, 7, 8])


def test_labels_that_only_look_like_notes(read):
    assert read("part,value\n# 1,5\nMax,1\nMax,2\n").numbers("value") == [5, 1, 2]


def test_one_column_is_not_split_at_its_decimal_commas(read):
    table = read("Value\n1,5\n2,25\n")
    assert (table.numbers("value"), list(table.columns)) == ([1.5, 2.25], ["value"])


def test_three_decimals_follow_the_separator(read):
    assert read("part;value\nA;74,030\n").numbers("value") == read("value\n74.030\n").numbers("value") == [74.03]


@pytest.mark.parametrize("saved", ["part\tvalue\nA\t1,012\n", 'part,value\nA,"1,012"\n', "part;value\nA;1,012\nA;987"])
def test_thousands_or_decimals_is_not_guessed(read, saved):
    table = read(saved)
    with pytest.raises(InputError, match=r"csv:2: .* decimals or thousands"):
        table.numbers("value")
    assert table.numbers("value", "comma")[0] == table.numbers("value", near=1.1)[0] == 1.012
    assert table.numbers("value", "point")[0] == table.numbers("value", near=1100)[0] == 1012


@pytest.mark.parametrize(
    ("saved", "message"),
    [
        ("", "has no header"),
        ("Study\npart,valeu\nA,1\n", ':2: no column "value"; did you mean "valeu"'),
        ("parts,value\nA,1\n", ':1: is the column "parts" meant as "part"'),
        ("value,Value\n1,2\n", ":1: 2 columns"),
        ("part,value\n\n", ":1: there are no rows"),
        ("part,value\nA,74,03\n", ":2: this row has more cells"),
        ('part,value\nA,1\n"A,2\nA,3\n', ":3: .* quotes"),
        ("part,value\nA,1\nA\n", ':3: the column "value" is empty'),
        ("value\nNaN\n1\n", ':2: "NaN" .* not a number'),
        ("value\n1\n1e999\n", ":3: .* not a number"),
        ("part;value\nA;1,5\nA;1.5\n", ":3: .* one decimal mark"),
        (b"PK\3\4\24\0\6\0", "not a text file"),
    ],
)
def test_refusals_name_the_line_and_cause(read, saved, message):
    with pytest.raises(InputError, match=message):
        read(saved).numbers("value")
