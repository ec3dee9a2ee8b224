import pytest

from rig.core.errors import InputError
from rig.mutation.mutants import find_mutants
from rig.mutation.plan import read_plan

FILES = ["game/link.c", "game/play.c", "common/keys.c"]


def changed(body):
    source = f"int f(int a, int b)\n{{\n{body}\n}}\n".encode()
    return {mutant.apply(source).decode().split("\n")[2] for mutant in find_mutants("f.c", source)}


@pytest.mark.parametrize(
    ("body", "expected"),
    [
        ("return a < b;", {"return a <= b;", "return a >= b;"}),
        ("return !a;", {"return a;"}),
        ("return a && b;", {"return a || b;", "return 1 && b;", "return a && 1;"}),
        ("return 0x10u;", {"return 0x11u;", "return 0xfu;"}),
        ("return 0;", {"return 1;"}),
        ("return true;", {"return 0;"}),
        ("a++;", {"a--;", ";"}),
        ("if (a) return b;", {"if (0) return b;", "if (1) return b;"}),
        ('char text[8]; /* a < 1 */ return "a + 1"[a];', set()),
        ('_Static_assert(1 < 2, "");', set()),
    ],
)
def test_the_changes_made(body, expected):
    assert changed(body) == expected


def test_ids_outlast_moved_lines_and_new_spacing():
    source = b"int f(int a)\n{\n    a += 2;\n    a += 2;\n    return a;\n}\n"
    ids = [mutant.id for mutant in find_mutants("x/f.c", source)]
    moved = b"int g(void) { return 1; }\r\n\r\n" + source.replace(b"\n", b"\r\n").replace(b"    a += ", b"\ta+=")
    assert len(set(ids)) == len(ids) == 8
    assert [mutant.id for mutant in find_mutants("x/f.c", moved) if ":f:" in mutant.id] == ids


def test_an_edited_line_loses_its_ids():
    before, after = (find_mutants("f.c", b"int f(int a) { return a < %s; }" % limit) for limit in (b"N", b"M"))
    assert not {mutant.id for mutant in before} & {mutant.id for mutant in after}


def plan(folder, text):
    (folder / "mutation").mkdir()
    (folder / "mutation/game.yaml").write_text(text)
    return read_plan(folder, "game", FILES)


def test_a_file_belongs_to_the_first_group_that_matches(tmp_path):
    read = plan(tmp_path, "groups:\n  link: game/link.*\n  logic: [game/*]\n")
    assert [read.group(file) for file in FILES] == ["link", "logic", None]


def test_with_no_plan_the_product_is_the_game_logic(tmp_path):
    assert read_plan(tmp_path, "game", FILES).group("game/link.c") == "game logic"


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("groups:\n  link: game/lnk.c", r':2: no source file matches "game/lnk.c"; did you mean "game/link.c"'),
        ("groups: {a: game/*}\nequivalents:\n- {mutants: [x]}", ':3: "reason" is missing'),
        ("groups: {a: game/*}\nequivalents:\n- {reason: r, mutants: [x]}", ":3: say who judged"),
        ("groups: {a: game/*}\nlabelled: me\nequivalents:\n- {reason: ' ', mutants: x}", ":4: .* a written reason"),
        ("groups: {a: game/*}\nlabelled: me\nequivalents:\n- {reason: r, mutants: [x, x]}", ':4: "x" is listed twice'),
        ("format: 2\ngroups: {a: game/*}", ":1: this file is in format 2"),
    ],
)
def test_a_mistake_in_the_plan_is_named_with_its_line(tmp_path, text, message):
    with pytest.raises(InputError, match=message):
        plan(tmp_path, text)
