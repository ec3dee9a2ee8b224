"""The plan that a product is tested by when none is named."""

from pathlib import Path

from rig.core.bundled import FIXTURES, product_file
from rig.harness.product import Product


def own_plan(product: Product) -> Path:
    """A plug-in keeps it as plan.yaml, beside its module. Without one, it gets the standard steps for its face."""
    shipped = product_file(product.name, FIXTURES / "plans" / f"{product.name}.yaml", "plan.yaml")
    if shipped.exists():
        return shipped
    from rig.factory.inspection import checks_for
    from rig.factory.records.export import write_file
    from rig.firmware.build import cache_folder

    steps = {"firmware": "stop on fail: yes"} | {
        each.name: "" for each in checks_for(product.face, linked=product.units > 1)
    }
    steps["supply current"] = "stop on fail: yes"
    steps["short game"] = "waived: yes" if type(product).short_game is Product.short_game else "skip after fail: yes"
    lines = [f"product: {product.name}", "version: standard", "steps:", *(f"  {n}: {{{s}}}" for n, s in steps.items())]
    write_file(path := cache_folder() / "plans" / f"{product.name}.yaml", (f"{line}\n" for line in lines))
    return path
