"""`rig learn` for OceanBattle: explores a console by the manual's own words and colours, and writes its profile."""

from collections.abc import Callable

from rig.core.bench import Bench
from rig.core.errors import InputError
from rig.core.findings import Finding, UnitFailure
from rig.harness.product import Lesson, Product
from rig.harness.stand import Stand
from rig.products.oceanbattle.judge.scene import LostError
from rig.products.oceanbattle.learn.battle import learn_a_game, learn_a_quiet_game, learn_the_first_turn
from rig.products.oceanbattle.learn.explorer import StuckError
from rig.products.oceanbattle.learn.placing import learn_the_boards, learn_the_picker
from rig.products.oceanbattle.learn.start import learn_the_start
from rig.products.oceanbattle.learn.study import SOURCE, Study
from rig.products.oceanbattle.manual import NOTICED_WITHIN, QUICK
from rig.products.oceanbattle.profile import read_profile

_STAGES = (learn_the_start, learn_the_boards, learn_the_picker, learn_the_first_turn, learn_a_game, learn_a_quiet_game)
_TRIALS = ("6x6-{}-default", "8x8-solo-salvo+no-ships-can-touch", "6x6-{}-fire-again+one-hit-sink", "swapped-clips")
# What is no convention after all, if the trial differs from it under this requirement.
_PINNED_UNDER = {
    "FIRE-2": ("looks", "armed"),
    "FIRE-3": ("looks", "firing"),
    "VIEW-3": ("looks", "miss"),
    "FIRE-5": ("durations", "aim"),
    "SOUND-4": ("durations", "quiet_beat"),
    "SOUND-2": ("beats", "launch"),
}


def learn(kind: type[Product], bench: Bench, progress: Callable[[str], None]) -> Lesson:
    study, finding, lost = Study(kind, bench, progress), None, ""
    study.draft["durations"].update(press="80 ms", response="250 ms", transition="3 s", discovery="1 s")
    try:
        for stage in _STAGES:
            stage(study)
            _keep_within_the_manual(study)
    except UnitFailure as failure:
        finding = failure.finding
    except StuckError as error:
        lost = str(error)
    except (LostError, InputError) as error:
        lost = f"lost while trying what it had learned: {getattr(error, 'looking_for', error)}"
        lost += f" is not on {error.page}" if isinstance(error, LostError) else ""
    _set_the_pace(study)
    if finding is None and study.draft["routes"]:
        finding, lost = _try_it(study, lost)
    if finding and lost:
        study.missing.append(f"the rest, perhaps because of that fault: {lost}")
    begun = study.draft["signs"]["title"] != ["the title screen"]
    return Lesson(study.draft.text if begun else "", _found(study), study.missing, finding, "" if finding else lost)


def _keep_within_the_manual(study: Study) -> None:
    """A look that breaks the manual, or that is too like another, is never pinned."""
    looks = study.draft["looks"]
    seen = dict(looks)
    looks.clear()
    for name, look in seen.items():
        looks[name] = look
        try:
            sound = not read_profile(study.draft.text, SOURCE).warnings
        except InputError:
            sound = False
        if not sound:
            del looks[name]


def _set_the_pace(study: Study) -> None:
    response = min(NOTICED_WITHIN - 100, max(study.responses, default=0) + 50)
    transition = max([QUICK, *study.transitions]) + 500
    study.draft["durations"].update(response=f"{response} ms", transition=f"{transition} ms")


def _try_it(study: Study, lost: str) -> tuple[Finding | None, str]:
    """Play under the judge. A fault of the console's may also be why the learning was lost."""
    virtual = "virtual" in study.bench.info.capabilities
    for name in _TRIALS[: None if virtual else 1]:
        product, name = study.kind(study.draft.text, SOURCE), name.format(study.mode)
        case = next(each for each in product.cases() if each.id == name)
        stand = Stand(product, study.bench, 0, name, brief=not virtual)
        if not {*case.needs} <= study.bench.info.capabilities or (not study.draft["beats"] and "clips" in case.needs):
            continue
        study.progress(f"trying the profile: {case.title}")
        try:
            stand.play(case)
        except UnitFailure as failure:
            if stand.fatal or failure.finding not in stand.differences:
                return failure.finding, lost
        except (LostError, InputError, KeyError) as error:
            why = f"it could not find {error.looking_for} on {error.page}" if isinstance(error, LostError) else error
            return None, lost or f"lost while trying the profile: {why}"
        for each in stand.differences:
            if pinned := _PINNED_UNDER.get(each.requirement.id):
                study.draft[pinned[0]].pop(pinned[1], None)
    return None, lost


def _found(study: Study) -> list[str]:
    draft, found = study.draft, []
    for route, steps in draft["routes"].items():
        found.append(f"the {route.replace('_', ' ')} route, of {len(steps)} steps")
    for label, section in (("settings", "controls"), ("items", "items"), ("looks", "looks"), ("clips", "clips")):
        found += [f"{label}: {', '.join(map(str, draft[section]))}"] * bool(draft[section])
    found += [f"the {size}×{size} board from key {key}" for size, key in draft["origins"].items()]
    return found + [f"{name.replace('_', ' ')}: {way}" for name, way in draft["ways"].items()]
