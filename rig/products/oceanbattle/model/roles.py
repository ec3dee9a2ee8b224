"""Changes of role that only the link explains. They are followed here, and judged by `oracle.pairing`."""

from rig.products.oceanbattle.model.menus import ModeMenu, Waiting
from rig.products.oceanbattle.model.stage import PAIRED, Became, Moment, Move, Role, Seat, Stage
from rig.products.oceanbattle.model.title import Asking, Title, to_title


def role_moves(stage: Stage, at: Moment) -> list[Move]:
    texts, seat = at.profile.texts, stage.seat
    if seat.role in PAIRED:
        if texts["title"] in at.lines:
            return [to_title(seat, "")]
        if at.lines == (texts["waiting"],) and not isinstance(stage, Waiting):
            # It passed through the title screen too quickly to be seen there.
            left, joined = to_title(seat, ""), _join(seat, "guest")
            return [Move(joined.stage, (), left.effects + joined.effects)]
    elif isinstance(stage, Asking):
        return [_join(seat, "host"), _join(seat, "alone"), _join(seat, "guest")]
    elif isinstance(stage, Title):
        return [_join(seat, "guest")]
    return []


def _join(seat: Seat, role: Role) -> Move:
    seat = Seat(role, seat.volume)
    return Move(Waiting(seat) if role == "guest" else ModeMenu(seat, 0), (), (Became(role, "START-2"),))
