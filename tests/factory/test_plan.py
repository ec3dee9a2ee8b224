import pytest

from rig.core.errors import InputError
from rig.factory.inspection import checks_for
from rig.factory.plan import default_plan, parse_plan, read_plan
from rig.factory.records.results import Limits
from rig.harness.product import product_class

HEAD = "product: p\nversion: 1.10\nsteps:\n  Supply:\n    limits:\n      idle current: {low: 5e-2, high: 1, unit: A}\n"


@pytest.mark.parametrize("name", ["oceanbattle", "advanced-mission"])
def test_a_shipped_plan_has_every_check_and_reading_that_its_product_calls_for(name):
    product, plan = product_class(name), read_plan(default_plan(name))
    checks = checks_for(product.face, linked=product.units > 1)
    assert list(plan.steps) == ["firmware", *(check.name for check in checks), "short game"]
    for check in checks:
        planned = plan.step(check.name).limits.values()
        assert [(each.name, each.unit, each.limits.low, each.limits.high) for each in planned] == list(check.readings)
    assert all(step.labels["zh hans"] and not step.waived for step in plan.steps.values())


def test_a_variant_changes_only_what_it_names(tmp_path):
    text = f"{HEAD}variants:\n  base: {{}}\n  EU:\n    Idle_Current: {{high: 0.5}}\n"
    base, varied = (parse_plan(text, tmp_path / "a.yaml", variant) for variant in ("", "eu"))
    assert (base.version, base.variant, varied.variant) == ("1.10", "base", "EU")
    assert base.step("supply").limits["idle current"].limits == Limits(0.05, 1)
    assert varied.step("supply").limits["idle current"].limits == Limits(0.05, 0.5)


def test_an_edit_under_the_same_version_changes_the_label(write_plan):
    edits = [("pass", "steps: {}"), ("pass", "steps: {a: {}}"), ("assert 1", "steps: {}")]
    assert len({read_plan(write_plan(f"def test_a(): {body}", rest)).label() for body, rest in edits}) == 3


@pytest.mark.parametrize(
    ("more", "variant", "error"),
    [
        ("      b: {low: 2, high: 1}", "", ":7: the low limit 2 is above"),
        ("      b: {low: 1,5}", "", ":7: "),
        ("      b: {hihg: 1}", "", ':7: unknown key "hihg"; did you mean "high"?'),
        ("      b: {high: 5 mA}", "", ":7: expected a number"),
        ("      b: {high: 1, equals: x}", "", ":7: give either equals, or low and high"),
        ("      b:", "", ":7: expected"),
        ("      Idle-Current: {}", "", ":7: .* is given twice"),
        ("variants:\n  a: {idle curent: {low: 0}}", "", ':8: no step has limits for "idle curent"; did you mean'),
        ("variants:\n  a: {}\n  b: {idle current: {unit: mA}}", "", ":9: .* is in A for every variant"),
        ("variants:\n  quiet: {}", "quite", 'no variant "quite"; did you mean "quiet"?'),
        ("suites: [gone.py]", "", ':7: "gone.py" is neither'),
        ("format: 2", "", ":7: this file is in format 2"),
    ],
)
def test_a_mistake_is_named_with_its_line(tmp_path, more, variant, error):
    with pytest.raises(InputError, match=error):
        parse_plan(HEAD + more, tmp_path / "a.yaml", variant)
