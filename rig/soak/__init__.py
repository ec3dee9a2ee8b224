"""Looks for what one game a configuration cannot show. A product's `soak()` lists cases that are written with these."""

from rig.soak.bias import Tally
from rig.soak.case import Soak, SoakCase
from rig.soak.draws import around, every_pair, log_uniform, wrap_times

__all__ = ["Soak", "SoakCase", "Tally", "around", "every_pair", "log_uniform", "wrap_times"]
