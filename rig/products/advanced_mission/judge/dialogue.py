"""What each key and each timer may lead to, in any phase."""

from collections import Counter
from collections.abc import Callable

from rig.judging.clauses import Clause
from rig.products.advanced_mission import clauses
from rig.products.advanced_mission.conventions import CONVENTIONS
from rig.products.advanced_mission.face import ENTRY_KEYS, LETTERS
from rig.products.advanced_mission.judge import battle, placing
from rig.products.advanced_mission.judge.ear import WEIGHTY, Ear, values
from rig.products.advanced_mission.judge.prompts import (
    ENTRY_KEPT,
    doubt,
    enter,
    prompt,
    prompt_words,
    stay,
    stays,
    typed_cells,
    ways_back,
)
from rig.products.advanced_mission.judge.state import State
from rig.products.advanced_mission.speech import EFFECTS, ORDERING, TYPING, Fact, Phase, plain, words_of

LONGEST_ENTRY = 9  # keys; any more make no difference
BEEPS = 3
_THREE_BEEPS = 400  # ms that one clip must last, if it is to hold them all
_KEYS: dict[Phase, Callable[[State, Ear, str], None]] = {**placing.KEYS, **battle.KEYS}
_OTHER_KEYPAD = CONVENTIONS["other_keypad"].clause
_MID_ORDER = ORDERING - {Phase.SCANNER}
_BACK_TO_ORDERS = (Phase.SCANNER, Phase.PATTERN, Phase.SURVEY, Phase.SWEEP)


def press(state: State, ear: Ear, keypad: int, key: str) -> None:
    """Any key but `power`, which the unit acts on."""
    if state.phase is Phase.OFF:
        ear.requirement = "IDLE-2"
        ear.check(clauses.STAYS_OFF, not ear.has_words(), "silence")
    elif key == "repeat":
        _repeat(state, ear, keypad)
    elif state.phase is Phase.OVER:
        ear.requirement = "SHOT-3"
        _stay_over(state, ear, clauses.VICTORY)
    elif keypad != state.keypad:
        _other_keypad(state, ear, key)
    else:
        _own_keypad(state, ear, key)


def _own_keypad(state: State, ear: Ear, key: str) -> None:
    if key == "cancel" and state.phase is not Phase.OPTION:
        _cancel(state, ear)
    elif key in ENTRY_KEYS and state.phase in TYPING:
        _type(state, ear, key)
    elif state.astray and state.phase in _MID_ORDER and stays(state, ear):  # it may be at a prompt of the maker's own
        battle.aside(state, ear, key)
    else:
        if key != "fire":
            ear.requirement = prompt(state, ear).clause.id
        _KEYS[state.phase](state, ear, key)
        if ear.at < len(ear.facts) and state.phase is not Phase.OPTION:
            _check_nothing_more(state, ear)


def _check_nothing_more(state: State, ear: Ear) -> None:
    clause = prompt(state, ear).clause
    if state.phase is Phase.OVER:
        _stay_over(state, ear, clauses.VICTORY)
    else:
        stay(state, ear, clause if clause.section else clauses.CHOICES, follow=False)


def _stay_over(state: State, ear: Ear, clause: Clause) -> None:
    recent = [("victory",), *ear.profile.phrasebook.facts(state.recent)]
    for fact in ear.facts[ear.at :]:
        if fact[0] in WEIGHTY and fact[0] != "incorrect" and (fact not in recent or fact[0] == "orders"):
            ear.fail(clause, "no more play until the unit is switched off and on")


def type_in_silence(state: State, keypad: int, key: str) -> bool:
    """Most keys only add to the entry, which leaves nothing to judge. False for any other."""
    if key not in ENTRY_KEYS or state.phase not in TYPING or keypad != state.keypad:
        return False
    if len(state.entry) < LONGEST_ENTRY:
        state.entry += (key,)
    return True


def _type(state: State, ear: Ear, key: str) -> None:
    """A unit may echo each key, and may refuse an entry as soon as it cannot come right."""
    state.entry = (*state.entry, key)[:LONGEST_ENTRY]
    if not ear.facts:
        return
    clause = prompt(state, ear).clause
    ear.requirement = clause.id
    question = placing.QUESTIONS.get(state.phase) or battle.SHOT
    question = battle.target_question(state.order) if state.phase is Phase.TARGET else question
    if ear.comes("pattern_selected") and state.phase is Phase.TARGET and len(state.entry) == 1:
        battle.aside(state, ear, key)
        return
    cells = typed_cells(state.entry) if len(state.entry) <= 2 * question.cells else None
    grid = ear.profile.grid
    sound = cells is not None and all(map(grid.on_board, cells)) and key not in LETTERS[grid.rows :]
    if sound and not state.doubt and (not cells or question.verdict(state, ear, cells) is True):
        ear.check(question.takes, not ear.comes("incorrect"), "the key to be taken")
    elif ear.has_words():
        doubt(state, ENTRY_KEPT)
    stay(state, ear, question.takes)


def _other_keypad(state: State, ear: Ear, key: str) -> None:
    ear.requirement = "KEY-2"
    if stays(state, ear):
        if key in ENTRY_KEYS or key == "cancel" or state.entry:
            doubt(state, _OTHER_KEYPAD)
        if not ear.exact and state.in_battle and "other_keypad" not in ear.profile.pins:
            state.astray |= bool(ear.facts) or key == "scan"
        if key == "fire" and state.doubt is _OTHER_KEYPAD:
            ear.convention("other_keypad", "dead")
        elif ear.exact:
            ear.held.append("KEY-2")
        return
    if not state.in_battle and not (state.player and state.phase in (Phase.FLEET, Phase.OPTION)):
        ear.fail(clauses.KEYPADS, f"only player {state.keypad + 1}'s keypad to work")
    ear.convention("other_keypad", "works")
    if key == "fire":
        doubt(state, _OTHER_KEYPAD)
    _own_keypad(state, ear, key)


def _cancel(state: State, ear: Ear) -> None:
    """In an order the unit may also step back. With nothing to cancel, it may be silent."""
    typed, back = bool(state.entry), ways_back(state, ear)
    ear.ours("KEY-1", *prompt(state, ear, _our_way_back(state)).fact)
    if (typed and state.phase is not Phase.SCANNER) or any(fact[0] not in EFFECTS for fact in ear.facts):
        asks = ear.mentions(prompt_words(state, ear)) or any(fact in back for fact in ear.facts)
        ear.check(clauses.CANCEL_PROMPTS, asks or _says_again(state, ear) or ear.cut, "the last prompt")
    state.entry, state.doubt = (), clauses.CANCEL_CLEARS if typed else state.doubt if not ear.has_words() else None
    state.astray = state.phase in ORDERING and not any(fact in back for fact in ear.facts)
    scanning = state.phase is Phase.SCANNER
    stay(state, ear, clauses.CANCEL_PROMPTS, echoes=_old_news(state, ear))
    state.astray |= scanning and not ear.exact  # its last prompt was that of Orders, so the phase does not show
    if typed:
        state.doubt = clauses.CANCEL_CLEARS


def _our_way_back(state: State) -> Phase:
    if state.phase is Phase.CONFIRM:
        return Phase.TARGET
    leaves = state.phase in _BACK_TO_ORDERS or (state.phase is Phase.TARGET and not state.entry)
    return Phase.ORDERS if leaves else state.phase


def _says_again(state: State, ear: Ear) -> bool:
    before = words_of(state.recent)
    return any(f" {plain(sound.text)} " in before for sound in ear.sounds if sound.text)


def _repeat(state: State, ear: Ear, keypad: int) -> None:
    """A maker may take "the last announcement" to be all that was said, its last line, or the prompt."""
    in_use = keypad == state.keypad or state.phase is Phase.OVER
    again = _says_again(state, ear) or ear.mentions(prompt_words(state, ear))
    if state.entry:
        doubt(state, ENTRY_KEPT)
    for sound in state.said:
        ear.ours("KEY-1" if in_use else "KEY-2", "again", sound)
    if not in_use and (again or not ear.cut):
        ear.convention("other_repeat", "works" if again else "dead")
    if not again and (keypad != state.keypad or ear.cut or (ear.sounds and not state.said)):
        return
    ear.check(clauses.REPEAT, again, "the last announcement")
    if state.sighted and not ear.cut:
        named = set(values(ear.facts, "cell")) >= set(state.sighted)
        ear.check(clauses.REPEAT_SIGHTING, named, f"the sighting at {', '.join(map(str, state.sighted))}")
    stay(state, ear, clauses.REPEAT, echoes=_old_news(state, ear), follow=False)
    state.astray &= state.phase in ORDERING


def _old_news(state: State, ear: Ear) -> list[Fact]:
    return [*ear.profile.phrasebook.facts(state.recent), *([("victory",)] if state.phase is Phase.OVER else [])]


def remind(state: State, ear: Ear, *, first: bool) -> None:
    """The manual has words only for the first reminder of a battle."""
    ear.requirement = "IDLE-1"
    orders = ("orders", state.player + 1)
    if state.phase is not Phase.OVER:
        ear.ours("IDLE-1", *prompt(state, ear).fact)
    if first and state.in_battle and state.phase is not Phase.OVER and not ear.cut:
        asks = orders in ear.facts or (state.phase in ORDERING and ear.mentions(prompt_words(state, ear)))
        ear.check(clauses.REMINDER, asks, ear.quote(orders))
    if state.entry:
        doubt(state, ENTRY_KEPT)
    state.astray |= not ear.exact
    anyone = [("orders", 1), ("orders", 2)] if not state.in_battle or state.phase is Phase.OVER else []
    stay(state, ear, clauses.REMINDER, echoes=[*anyone, *_old_news(state, ear)], follow=False)


def unprompted(state: State, ear: Ear, *, late: bool) -> None:
    """Sounds that no key and no timer explains. Those that are `late` may still belong to the last announcement."""
    ear.requirement = "IDLE-2" if state.phase is Phase.OFF else "IDLE-1"
    if state.phase is Phase.OFF:
        if late and not state.game_lost and ear.comes("ask_players"):
            supply_on(state, ear)
        else:
            ear.check(clauses.STAYS_OFF, late or not ear.has_words(), "silence")
    elif late:
        stay(state, ear, clauses.UNPROMPTED, echoes=_old_news(state, ear), follow=False)
    elif any(fact[0] in WEIGHTY for fact in ear.facts) or (len(ear.facts) > 1 and not ear.has_words()):
        ear.fail(clauses.UNPROMPTED, "silence")


def supply_on(state: State, ear: Ear) -> None:
    starts = ear.comes("ask_players")
    ear.requirement = "IDLE-2"
    if not ear.cut:
        ear.convention("with_new_batteries", "starts" if starts else "waits")
    if starts:
        switch_on(state, ear)


def switch_on(state: State, ear: Ear) -> None:
    wrong_place = state.game_lost and ear.next()[0] not in ("", "ask_players")
    enter(state, ear, Phase.PLAYERS, clauses.STARTS_AFRESH if wrong_place else clauses.PROMPTS)
    if state.game_lost:
        ear.held.append("IDLE-2")
    stay(state, ear, clauses.STARTS_AFRESH)


def switch_off(state: State, ear: Ear, clause: Clause, lasting: int) -> None:
    """`clause` is to blame if there is no beep at all. `lasting` is the length of the longest sound."""
    state.lose_the_game()
    for requirement in (clause.id, "IDLE-2", "IDLE-2"):
        ear.ours(requirement, "beep")
    ear.moved_on = True
    if ear.cut:
        return
    clips = Counter(values(ear.facts, *EFFECTS))
    spoken = words_of(ear.sounds).split().count("BEEP")
    if any(fact[0] in WEIGHTY for fact in ear.facts) or not (clips or spoken):
        ear.fail(clause, "three beeps")
    if clips.total() == 1 and lasting >= _THREE_BEEPS:
        return  # one clip may hold all three, which the rig cannot count
    ear.check(clauses.BEEPS, BEEPS in (clips.total(), spoken, *clips.values()), "three beeps")
    ear.held.append(clause.id)
