"""The soak: what one game a configuration cannot show. Most cases play on any console; some need our conventions."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial

from rig.core.bench import Capability
from rig.products.oceanbattle.judge.scene import LostError
from rig.products.oceanbattle.manual import Manual
from rig.products.oceanbattle.setup import MODES, Setup
from rig.products.oceanbattle.soak import bias, chains, edges, extremes, fairness, link, times
from rig.products.oceanbattle.soak.extremes import PAST_A_BYTE
from rig.soak import Soak, SoakCase
from rig.soak.draws import DAY, HOUR, MINUTE, NIGHT

Play = Callable[[Soak], None]

_SINGLE_RULES = ("default", "fire-again", "salvo", "one-hit-sink", "no-ships-can-touch", "no-announce-sunk")
_QUICKEST = "fire-again,one-hit-sink"
_TITLE_TIME = 200  # ms; a console that differs this early is not the one that the profile describes


class Catalogue:
    """Those that check only our own conventions are left out unless these are `pinned`."""

    def __init__(self, manual: Manual, *, pinned: bool) -> None:
        self._game, self._pinned = partial(Setup.typed, manual), pinned
        self._boards = sorted(manual.fleets)
        self._small, self._middling, self._large = self._boards[0], self._boards[1], self._boards[-1]

    def cases(self) -> list[SoakCase]:
        """The kinds take turns, so that a run which is cut short has had some of each."""
        kinds = [self._chains(), self._times(), self._edges(), self._extremes(), self._fairness(), self._bias()]
        ranked = [(at, case) for kind in [*kinds, *[self._link()] * self._pinned] for at, case in enumerate(kind)]
        ranked = [(at, replace(case, long=True) if self._can_wait(case) else case) for at, case in ranked]
        return [case for _, case in sorted(ranked, key=lambda each: (each[1].long, each[0]))]

    def _can_wait(self, case: SoakCase) -> bool:
        """To keep a round under a minute, what lies between two boards that are tested is left to the long run."""
        kind, *words = case.id.split("-")
        between = any(str(board) in words for board in self._boards[2:-1])
        return between and kind in ("layouts", "first", "fair", "rim")

    def _chains(self) -> Iterator[SoakCase]:
        game, small = self._game, self._small
        for modes in [MODES] if self._pinned else [(mode,) for mode in MODES]:
            games = [game(board, mode) for board in self._boards for mode in modes]
            play = partial(chains.every_pair_of_games, games, any_rules=True)
            yield _case(f"chain-boards-{'-'.join(modes)}", "each board follows each", play, games[0])
        for mode in MODES:
            games = [game(small, mode, rules) for rules in _SINGLE_RULES]
            play = partial(chains.every_pair_of_games, games, any_rules=False)
            yield _case(f"chain-rules-{mode}", "each rule follows each", play, games[0])
            for rules in _SINGLE_RULES:
                setup = game(self._middling if rules in ("salvo", "default") else small, mode, rules)
                yield _case(
                    f"rematches-{mode}-{rules}", "seven games in a row", partial(chains.rematches, setup), setup
                )
            setup = game(small, mode, _QUICKEST)
            for way in ("new-game", "title"):
                play = partial(chains.marathon, setup, PAST_A_BYTE, by_title=way == "title")
                long = way == "title" or mode == "solo" or not self._pinned
                yield _case(f"marathon-{mode}-{way}", f"{PAST_A_BYTE} games in a row", play, setup, long=long)
            setup = game(small, mode)
            yield _case(
                f"restarts-{mode}",
                "the power goes off at every stop",
                partial(chains.restarts, setup, both=True),
                setup,
            )
        if self._pinned:
            play = partial(chains.restarts, game(small), both=False)
            yield _case("restarts-one", "one console's power goes off at every stop", play, game(small))

    def _times(self) -> Iterator[SoakCase]:
        for mode in MODES:
            setup, roomy = self._game(self._small, mode), self._game(self._large, mode)
            most = 45 * MINUTE if mode == "duel" or not self._pinned else 19 * HOUR
            if mode == "duel" and not self._pinned:  # Two consoles that poll keep the bench busy.
                most = 20 * MINUTE
            for name, longest, long in (
                (mode, most, False),
                (f"{mode}-for-long", DAY if mode == "solo" else 5 * HOUR, True),
            ):
                idle = partial(times.idle_everywhere, setup, longest // setup.units**2, 4)
                yield _case(f"idle-{name}", "nobody plays, at every stop", idle, setup, long=long)
                play = partial(times.across_overflows, roomy, longest // setup.units**2)
                yield _case(f"uptime-{name}", "a timer runs while the clock overflows", play, setup, long=long)
            play = partial(times.hold_keys, roomy, 5 * MINUTE if mode == "duel" else NIGHT)
            yield _case(f"held-keys-{mode}", "a key is held for any time", play, setup)
            play = partial(times.swap_clips, setup, 5 * MINUTE if mode == "duel" or not self._pinned else NIGHT)
            yield _case(f"clips-{mode}", "clips of any length", play, setup, "clips")
            if self._pinned and mode == "duel":
                play = partial(times.idle_everywhere, setup, times.PAST_AN_HOUR, 1)
                yield _case("idle-duel-an-hour", "nobody plays for over an hour, at every stop", play, setup)
            if self._pinned:
                yield _case(
                    f"held-dial-{mode}", "every push is a long one", partial(times.hold_through_a_game, setup), setup
                )

    def _edges(self) -> Iterator[SoakCase]:
        duel, solo = (self._game(self._middling, mode) for mode in MODES)
        for name, setup, cause, volume in (
            ("aim", duel, edges.aim, 0),
            ("aim-solo", solo, edges.aim, 5),
            ("aim-salvo", self._game(self._middling, "duel", "salvo"), edges.aim, 0),
            ("refusal", duel, edges.refuse, 0),
            ("miss", duel, edges.miss, 5),
            ("hit", duel, edges.hit, 0),
            ("streak", self._game(self._middling, "duel", "fire-again"), edges.hit, 5),
            ("computer", solo, edges.miss, 0),
        ):
            play = partial(edges.at_the_edges, setup, cause, volume)
            yield _case(f"edge-{name}", "each input at the edge of each timer", play, setup)
        if self._pinned:
            small = self._game(self._small, "duel", _QUICKEST)
            yield _case("two-keys", "two keys at once", partial(edges.two_at_once, duel), duel)
            yield _case("two-fingers", "a ship's cells at once", partial(edges.two_fingers, duel), duel)
            yield _case("edge-ready", "both are ready at once", partial(edges.ready_together, small), small)
            yield _case(
                "edge-reveal", "New Game just as the reveal moves on", partial(edges.leave_the_reveal, small), small
            )

    def _extremes(self) -> Iterator[SoakCase]:
        game, large = self._game, self._large
        for board in self._boards:
            setup = game(board, "solo")
            yield _case(
                f"seam-{board}",
                "selections that run over an edge",
                partial(extremes.select_over_the_edges, setup),
                setup,
            )
            apart = game(board, "solo", "no-ships-can-touch")
            yield _case(
                f"reordered-{board}", "ships are placed last first", partial(extremes.change_of_mind, apart), apart
            )
            for mode, rules in (("duel", "no-ships-can-touch"), ("solo", "default")):
                setup = game(board, mode, rules)
                yield _case(
                    f"rim-{board}-{mode}", "fleets along the edges", partial(extremes.hug_the_edges, setup, 2), setup
                )
        for rules in ("fire-again", "salvo", "salvo,one-hit-sink", "salvo,one-hit-sink,no-announce-sunk", _QUICKEST):
            setup, name = game(large, "duel", rules), rules.replace(",", "+")
            yield _case(f"no-miss-{name}", "the longest streak or volley", partial(extremes.never_miss, setup), setup)
        for board in (self._small, large):
            setup = game(board, "duel", "salvo")
            yield _case(
                f"sinkings-{board}", "a whole fleet sinks in one volley", partial(extremes.sink_together, setup), setup
            )
        for mode in MODES:
            for rules in ("default", "fire-again,no-announce-sunk", "salvo,one-hit-sink"):
                setup, name = game(large, mode, rules), f"longest-{mode}-{rules.replace(',', '+')}"
                yield _case(name, "the longest game", partial(extremes.longest_game, setup), setup)
            setup = game(self._small, mode)
            play = partial(extremes.repeat_in_battle, setup, PAST_A_BYTE)
            yield _case(f"repeats-battle-{mode}", f"{PAST_A_BYTE} aims in one turn", play, setup)
            yield _case(f"spin-{mode}", "the dial is spun fast", partial(extremes.spin_the_dial, setup), setup)
        setup = game(self._small)
        yield _case("volumes", "a game at each volume", partial(extremes.every_volume, setup), setup)
        if self._pinned:
            apart = game(self._small, "duel", "no-ships-can-touch")
            yield _case(
                "repeats-placing", f"{PAST_A_BYTE} changes of mind", partial(extremes.repeat_in_placing, apart), setup
            )
            play = partial(extremes.repeat_in_battle, setup, 33_000)
            yield _case("repeats-for-long", "65,536 pieces of news on the link", play, setup, long=True)

    def _fairness(self) -> Iterator[SoakCase]:
        games = [(self._small, rules) for rules in _SINGLE_RULES] + [(board, "default") for board in self._boards[1:]]
        games += [(board, "no-announce-sunk") for board in self._boards[1:3] if self._pinned]
        for board, rules in games:
            setup = self._game(board, "solo", rules)
            for state in ("losing", "winning"):
                play = partial(fairness.same_answers_same_shots, setup, player_wins=state == "losing")
                title = f"the same answers get the same shots, while the computer is {state}"
                yield _case(f"fair-{state}-{board}-{rules}", title, play, setup, "seed")
        for rules in ("default", "fire-again"):
            setup = self._game(self._middling, "duel", rules)
            yield _case(
                f"hidden-late-{rules}",
                "the last ship does not show",
                partial(fairness.hidden_to_the_last, setup),
                setup,
                "seed",
            )

    def _bias(self) -> Iterator[SoakCase]:
        for board in self._boards:
            for name, rules in (("", "default"), ("-apart", "no-ships-can-touch")):
                setup = self._game(board, "solo", rules)
                yield _case(f"layouts-{board}{name}", "shuffles reach every cell", partial(bias.shuffles, setup), setup)
            setup = self._game(board, "solo")
            after = self._game(self._small, "solo", _QUICKEST) if board == self._middling else None
            yield _case(
                f"search-{board}", "the search reaches every cell", partial(bias.search, setup, after=after), setup
            )
            yield _case(
                f"first-layouts-{board}", "first layouts reach every cell", partial(bias.first_layouts, setup), setup
            )
            setup = self._game(board, "solo", _QUICKEST)
            play = partial(bias.computers_layouts, setup, 700)
            long = board not in (self._small, self._middling)
            yield _case(f"computer-layouts-{board}", "the computer hides anywhere", play, setup, long=long)

    def _link(self) -> Iterator[SoakCase]:
        setup = self._game(self._small)
        for name, most, long in (("outages", 5 * MINUTE, False), ("outages-for-long", 70 * MINUTE, True)):
            yield _case(
                name,
                "the cable is pulled at every stop",
                partial(link.outages, setup, most, 3),
                setup,
                "link-faults",
                long=long,
            )
        yield _case(
            "one-long-outage",
            "the cable is out for over an hour",
            partial(link.one_long_outage, setup),
            setup,
            "link-faults",
        )
        play = partial(link.comes_back_to_a_solo_game, setup)
        yield _case("back-to-solo", "a console comes back to find its peer playing alone", play, setup, "link-faults")
        yield _case("noisy-link", "whole games on a noisy link", partial(link.noisy, setup), setup, "link-faults")
        for board, rules in ((self._small, "default"), (self._large, "salvo")):
            play = partial(link.act_unplugged, self._game(board, "duel", rules))
            yield _case(f"unplugged-{rules}", "the cable is out just as there is news", play, setup, "link-faults")


def _case(name: str, title: str, play: Play, setup: Setup, *needs: Capability, long: bool = False) -> SoakCase:
    return SoakCase(name, f"{title} ({name})", partial(_play, play), setup.units, ("virtual", *needs), long)


def _play(play: Play, soak: Soak) -> None:
    """A console that the rig knows to the letter, and that leads it astray, has already broken a ruling."""
    try:
        play(soak)
    except LostError:
        stand = soak.stand
        if not (stand.product.has_own_conventions and stand.finding and stand.finding.time > _TITLE_TIME):
            raise
