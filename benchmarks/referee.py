"""The engine's speed against OpenSpiel's, and the memory of `rig referee` on a long stream. It needs Linux."""

import argparse
import json
import re
import subprocess
import sys
import time
from collections.abc import Callable
from itertools import cycle, islice
from random import Random
from typing import Any

from benchmarks import open_spiel_games
from rig.engine import PRESETS, Game, Rules, random_fleet
from rig.engine.log import game_to_log

SPEED_TARGET = 10
GROWTH_TARGET = 1.05

# A child's ru_maxrss starts from its parent's, so the child reports its own high-water mark.
_REFEREE = """
import pathlib, time, rig.cli
status = rig.cli.main(["referee", "-"])
print(pathlib.Path("/proc/self/status").read_text(), "CPU:", time.process_time())
raise SystemExit(status)
"""


def random_game(rules: Rules, random: Random) -> Game:
    """As with OpenSpiel, each shot is drawn from a fresh list of the legal ones."""
    game = Game(rules, [random_fleet(rules, random) for _ in range(2)])
    while game.winner is None:
        game.fire(random.choice(game.open_cells()))
    return game


def replays(peer: Any, rules: Rules, random: Random) -> tuple[Callable[[], None], Callable[[], None]]:
    """Theirs and ours, of the same games. The moves are known, so neither side lists the legal ones."""
    states = [open_spiel_games.play(peer, random) for _ in range(20)]
    histories = cycle([state.history() for state in states])
    logs = cycle([open_spiel_games.log_of(state, rules.rows, rules.columns, list(rules.ships)) for state in states])

    def theirs() -> None:
        state = peer.new_initial_state()
        for action in next(histories):
            state.apply_action(action)

    def ours() -> None:
        game = Game(rules, (log := next(logs))["fleets"])
        for shot in log["shots"]:
            game.fire(shot["cell"])

    return theirs, ours


def games_a_second(play: Callable[[], object], seconds: float = 2.0) -> float:
    began, games = time.process_time(), 0
    while (spent := time.process_time() - began) < seconds:
        play()
        games += 1
    return games / spent


def referee_run(lines: list[str], games: int) -> tuple[float, float]:
    """Peak memory in MiB, and games a CPU second."""
    command = [sys.executable, "-c", _REFEREE]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as child:
        child.stdin.writelines(islice(cycle(lines), games))
        output, _ = child.communicate()
    if child.returncode or not output.startswith(f"{games:,} legal"):
        raise SystemExit(f"the referee did not accept every game:\n{output}")
    return int(re.search(r"VmHWM:\s*(\d+)", output)[1]) / 1024, games / float(output.rpartition("CPU:")[2])


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=100_000, help="the longer stream; the shorter is a tenth of it")
    games = parser.parse_args().games
    random, classic = Random(1), PRESETS["classic"]

    peer = open_spiel_games.load(classic.rows, classic.columns, list(classic.ships))
    listing = games_a_second(lambda: random_game(classic, random))
    listing /= games_a_second(lambda: open_spiel_games.play(peer, random))
    theirs, ours = map(games_a_second, replays(peer, classic, random))
    print(f"10×10 games a CPU second, with the same moves: engine {ours:.0f}, OpenSpiel {theirs:.1f}")
    print(f"  ratio {ours / theirs:.1f} (target: at least {SPEED_TARGET}); {listing:.1f} if both list the legal moves")

    lines = [json.dumps(game_to_log(random_game(Rules(5, 5, [3, 2, 2]), random))) + "\n" for _ in range(2000)]
    (short, _), (long, rate) = referee_run(lines, games // 10), referee_run(lines, games)
    print(f"referee's peak memory: {short:.1f} MiB for {games // 10:,} 5×5 games, {long:.1f} MiB for {games:,}")
    print(f"  ratio {long / short:.3f} (target: at most {GROWTH_TARGET}), at {rate:.0f} games a CPU second")
    return int(ours / theirs < SPEED_TARGET or long / short > GROWTH_TARGET)


if __name__ == "__main__":
    sys.exit(main())
