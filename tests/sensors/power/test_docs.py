"""The examples on the pages about instruments, exactly as printed."""

import re
import sys
from contextlib import ExitStack
from pathlib import Path
from types import ModuleType

from rig.files.yaml import parse_yaml
from rig.sensors.real import real_meter
from rig.sensors.spec import read_specs
from tests.support.plugins import install_entry_points

DOCS = Path(__file__).parents[3] / "docs"


def blocks(page, language):
    return re.findall(rf"```{language}\n(.*?)```", (DOCS / page).read_text(encoding="utf-8"), re.DOTALL)


def test_a_supply_and_a_meter_are_read(capsys):
    exec(blocks("instruments.md", "python")[0], {})
    assert "limited=False" in capsys.readouterr().out


def test_a_plug_in_is_found_and_read(tmp_path, monkeypatch):
    monkeypatch.setitem(sys.modules, "acme_rig", module := ModuleType("acme_rig"))
    exec(blocks("own-instruments.md", "python")[0], vars(module))
    install_entry_points(tmp_path, monkeypatch, {"rig.meters": {"acme-lm1": "acme_rig:LoggingMeter"}})
    (log := tmp_path / "log").write_text("0.25\n")
    bench = parse_yaml(blocks("own-instruments.md", "yaml")[1].replace("/var/log/lm1", f"'{log}'"), "bench.yaml")
    (spec,) = read_specs(bench.fields(["sensors"])["sensors"], emulated=False)
    with ExitStack() as stack:
        assert stack.enter_context(real_meter(spec.meter)).amps(1.5) == 0.25
