"""Rule sets and profiles as people type them."""

import pytest

from rig.core.errors import InputError
from rig.core.events import Light
from rig.products.oceanbattle import OceanBattle


def test_there_are_192_configurations_and_each_selects_itself(ocean):
    configurations = ocean.configurations()
    assert len({each.id for each in configurations}) == 192
    assert len({each.row for each in configurations}) == 24
    for each in configurations[::7]:
        assert ocean.select({name: [value] for name, value in each.settings.items()}) == [each]


@pytest.mark.parametrize(
    ("option", "typed", "meant"),
    [
        ("board", "8x8", "8"),
        ("board", " 10 × 10", "10"),
        ("mode", "Solo", "solo"),
        ("rules", "Default", "default"),
        ("rules", "announce_sunk=off, SALVO", "salvo,no-announce-sunk"),
        ("rules", "one_hit_sink+no-ships-can-touch", "one-hit-sink,no-ships-can-touch"),
        ("rules", "salvo=off", "default"),
    ],
)
def test_spellings(option, typed, meant):
    assert OceanBattle.options[option].read(typed) == meant


@pytest.mark.parametrize(
    ("option", "typed", "message"),
    [
        ("board", "7", "choose from 6, 8, 10, 12"),
        ("board", "6x8", 'no board "6x8"'),
        ("rules", "salvo,fire_again", "Salvo and Fire Again cannot both be on"),
        ("rules", "slavo", 'did you mean "salvo"'),
        ("rules", "salvo,no-salvo", "both on and off"),
        ("rules", "", "no rule"),
    ],
)
def test_mistakes(option, typed, message):
    with pytest.raises(InputError, match=message):
        OceanBattle.options[option].read(typed)


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("format: 1", "format: 3", "update the rig"),
        ('"#001800"', '"green"', "expected a colour"),
        ('"#001800"', '"#00003C"', "miss looks just like water"),
        ("VOLUME {level}", "VOLUME {lvl}", "no blank {lvl}"),
        ("aim: 5 s", "aim: 5", "with its unit"),
        ("  won: YOU WIN", "  wonn: YOU WIN", 'did you mean "won"'),
        ("miss: splash", "miss: plop", 'unknown value "plop"'),
    ],
)
def test_a_mistake_in_a_profile_is_named_with_its_line(ocean, old, new, message):
    line = ocean.profile_text[: ocean.profile_text.index(old)].count("\n") + 1
    with pytest.raises(InputError, match=f"^mine.yaml:{line}: .*{message}"):
        OceanBattle(ocean.profile_text.replace(old, new), "mine.yaml")


@pytest.mark.parametrize(
    ("light", "look"),
    [
        (Light(200, 10, 0), "hit"),
        (Light(100, 0, 0), None),
        (Light(255, 192, 0, "blink", 550), "armed"),
        (Light(255, 192, 0, "blink", 300), None),
        (Light(0, 0, 9), None),
        (Light(0, 0, 0), "dark"),
    ],
)
def test_looks_have_tolerances(ocean, light, look):
    assert ocean.look(light) == (look or str(light))
