"""With 1% of the test port's bytes corrupted, each game gives the very timeline that it gives on a clean port.

So no verdict is wrong, and no press is lost or doubled. The noisy games go through pyserial and a pseudo-terminal.
"""

import argparse

from rig.harness.product import load_product
from tests.support.noisy_games import compare


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=100)
    product = load_product()
    games = [case for case in product.cases() if case.configuration]
    figures = compare(product, [games[number * 37 % len(games)] for number in range(parser.parse_args().games)])
    print(figures)
    return int(figures["different"] > 0)


if __name__ == "__main__":
    raise SystemExit(main())
