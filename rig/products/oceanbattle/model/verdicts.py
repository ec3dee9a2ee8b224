"""Which requirements a step of the battle puts to the test. The first of each is blamed if the step goes wrong."""

from rig.products.oceanbattle.face import GRID
from rig.products.oceanbattle.model.battle import Battle
from rig.products.oceanbattle.model.view import Checks


def of_view(battle: Battle, shooting: bool) -> Checks:
    checks: Checks = ("VIEW-1", "VIEW-2") if shooting else ("VIEW-1",)
    if 0 < len(battle.target.hits) < len(battle.target.fired):
        checks += ("VIEW-3",)
    return (*checks, "START-7") if battle.rules.rows < GRID else checks


def of_call(after: Battle) -> Checks:
    if not after.rules.salvo:
        return ("FIRE-3",)
    return ("RULE-3",) if after.phase == "calling" else ("RULE-2", "FIRE-3")


def of_answer(after: Battle) -> Checks:
    """An answer of the computer's counts for more only at the reveal, where it can be checked."""
    answer = after.answer
    assert answer is not None
    if answer.shot.result == "miss":
        return ("FIRE-3",)
    checks = ("FIRE-3", "SOUND-2")
    if not after.target.fleets:
        return checks
    if answer.wreck:
        return ("RULE-6", *checks)
    if answer.secret:
        return ("RULE-7", *checks)
    if answer.shot.result == "sunk":
        return ("RULE-5", "RULE-6", "END-1", *checks) if after.rules.one_hit_sink else ("END-1", *checks)
    return checks


def of_ending(before: Battle, after: Battle) -> Checks:
    assert before.answer is not None
    if after.phase == "over":
        unplayed = ("RULE-4",) if before.calls[1:] else ()
        return (*unplayed, "END-2", *(("RULE-5",) if after.rules.one_hit_sink else ()))
    if after.phase == "launch":
        return ("RULE-4",)
    return ("RULE-1",) if after.shooter == before.shooter else ("FIRE-9",)


def of_news(after: Battle, *, paced: bool) -> Checks:
    """`paced` is whether just one of the two consoles has its sound on."""
    if after.phase == "result":
        return ("FIRE-8", "SOUND-5") if paced else ("FIRE-8",)
    return ("END-2",) if after.phase == "over" else ("VIEW-1",)


def of_sound(battle: Battle, keeps_time: bool) -> Checks:
    """The first is for the clip that plays, and the second for how long."""
    return ("RULE-7" if battle.answer and battle.answer.secret else "SOUND-2", "SOUND-1" if keeps_time else "SOUND-5")
