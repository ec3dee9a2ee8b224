"""The pinned reveal: the two fleets in turn, and the host's last menu."""

from collections.abc import Callable, Sequence

from rig.judging.deadlines import Deadline
from rig.judging.margins import Stamp
from rig.judging.touches import Touch
from rig.products.oceanbattle import clauses
from rig.products.oceanbattle.judge.manual.battle import Battle
from rig.products.oceanbattle.judge.rulings.screens import empty_board, menu_lines
from rig.products.oceanbattle.judge.rulings.watch import View, Watch
from rig.products.oceanbattle.judge.scene import Scene, seconds
from rig.products.oceanbattle.reader.display import Display
from rig.products.oceanbattle.reader.lights import HIT, MISS, SHIP, UNFOUND

_IN_TURN = clauses.ruling(clauses.REVEAL, "the fleets show in turn, theirs first, each for as long as the profile says")


class Ending:
    def __init__(
        self, scene: Scene, battle: Battle, watches: Sequence[Watch], notice: Callable[[int], tuple[str, ...]]
    ) -> None:
        self._scene, self._battle, self._watches, self._notice = scene, battle, watches, notice
        self._items = list(scene.profile.menus["end"])
        self._item: str | None = self._items[0]
        self._theirs = [True, True]
        self._since: list[Stamp | None] = [None, None]
        self._turned = -1000
        self._boards: dict[tuple[int, bool], bytes] = {}
        for player, display in enumerate(battle.displays):
            if display.page.ended:  # Where times are uncertain, the other console's end may be dated first.
                self._begin_showing(player)
            self._check(player, scene.profile.durations.frame + scene.profile.durations.together)

    def touched(self, display: Display, touch: Touch) -> None:
        if display is not self._battle.displays[0] or touch.key is not None:
            return
        durations = self._scene.profile.durations
        if touch.optional or touch.time < self._turned + durations.frame + self._scene.margins.slack or not self._item:
            self._item = None
        else:
            self._item = self._items[min(max(self._items.index(self._item) + touch.direction, 0), len(self._items) - 1)]
            self._check(0, durations.response)
        self._turned = touch.time

    def changed(self, display: Display) -> None:
        scene, player, length = self._scene, self._battle.displays.index(display), self._scene.profile.durations.reveal
        if display.page.ended:
            theirs, since = scene.profile.texts["their_fleet"] in display.page.lines, self._since[player]
            if since is not None and theirs != self._theirs[player]:
                self._theirs[player], lasted = theirs, display.stamp.time - since.time
                scene.observer.durations["reveal"].append(lasted)
                if abs(lasted - length) > scene.margins.around(scene.tolerance):
                    scene.differ(_IN_TURN, display, f"the other fleet after {seconds(length)}", seconds(lasted))
                since = None
            if since is None:
                self._begin_showing(player)
        self._check(player, scene.profile.durations.frame)

    def _begin_showing(self, player: int) -> None:
        scene, display, length = self._scene, self._battle.displays[player], self._scene.profile.durations.reveal
        self._since[player] = display.stamp
        scene.timers["reveal"] = scene.now + length
        scene.deadlines.open[self._watches[player], "reveal"] = Deadline(
            scene.now + 2 * length, lambda: self._stuck(display, length), blocking=False
        )

    def _stuck(self, display: Display, length: int) -> None:
        if display.stage == "end" and self._battle.judged:
            self._scene.differ(_IN_TURN, display, f"the other fleet after {seconds(length)}", "no change")

    def _check(self, player: int, within: int) -> None:
        battle, profile, theirs = self._battle, self._scene.profile, self._theirs[player]
        if not battle.sides[1].fleets:  # The computer's fleet is read from this very picture.
            self._watches[player].close()
            return
        texts, item = profile.texts, self._item or battle.displays[0].page.item or ""
        lines: tuple[str, ...] = (
            texts["won" if battle.winner == player else "lost"],
            texts["their_fleet" if theirs else "your_fleet"],
        )
        lines += self._notice(player) + (texts["waiting"],) * player
        menu = () if player else menu_lines(profile, dict(profile.menus["end"]), item)
        view = View(self._board(player, theirs), lines, menu)
        self._watches[player].check(view, within, clauses.REVEAL, linked=not battle.solo)

    def _board(self, player: int, theirs: bool) -> bytes:
        if (player, theirs) not in self._boards:
            rules, side = self._battle.rules, self._battle.sides[player ^ theirs]
            # A call that was never played may lie on the last wreck.
            last = rules.one_hit_sink and rules.announce_sunk and player ^ theirs != self._battle.winner
            wrecks = side.wrecks().intersection(self._battle.volley) if last else ()
            lights = bytearray(empty_board(side.board))
            for keys, look in (
                (side.ships, UNFOUND if theirs else SHIP),
                (side.misses, MISS),
                ((*side.hits, *wrecks), HIT),
            ):
                for key in keys:
                    lights[key] = look
            self._boards[player, theirs] = bytes(lights)
        return self._boards[player, theirs]
