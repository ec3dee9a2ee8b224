from rig.core.bench import BenchInfo
from rig.harness.product import load_product
from rig.harness.session import Session


class QuietBench:
    """Its reports trail the test by a little, and then catch up. Its unit never shows anything."""

    info = BenchInfo("quiet", ("build",), frozenset(), True)

    def reset(self, seed):
        self.now, self.horizon = 100, 10

    def run(self, until):
        self.now = self.horizon = until
        return []


def test_settling_ends_once_the_reports_have_caught_up():
    session = Session(QuietBench(), load_product(), 0, 1)
    session.settle()
    assert 100 <= session.bench.horizon < 300
