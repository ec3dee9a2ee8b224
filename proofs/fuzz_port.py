"""Fuzz both ends of the test port: the C parser under ASan and UBSan, and the Python codec.

Requests are drawn from the grammar and then mangled, mostly beneath a good check, so that they reach the commands. Each
must get one sound reply. The replies are mangled in turn, and the codec may refuse them only with a `ProtocolError`.
"""

import argparse

from tests.support.fuzzing import fuzz


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=200_000)
    parser.add_argument("--seed", type=int, default=0)
    arguments = parser.parse_args()
    for product in ("oceanbattle", "advanced-mission"):
        print(product, dict(fuzz(product, arguments.rounds, arguments.seed)))


if __name__ == "__main__":
    main()
