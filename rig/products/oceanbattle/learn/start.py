"""Learns the title screen and the menus."""

from rig.core.findings import UnitFailure
from rig.engine.rules import SWITCHES
from rig.judging.phrases import AND, Phrase
from rig.products.oceanbattle import clauses
from rig.products.oceanbattle.judge.scene import seconds
from rig.products.oceanbattle.learn import words
from rig.products.oceanbattle.learn.explorer import Explorer, screens_of
from rig.products.oceanbattle.learn.menus import Item, Screen, any_number, headings, text_of
from rig.products.oceanbattle.learn.settings import label_of, probe
from rig.products.oceanbattle.learn.study import Study
from rig.products.oceanbattle.learn.walk import Walk, methods
from rig.products.oceanbattle.manual import TITLE_WITHIN

_TITLE_WATCH = 2_500


def learn_the_start(study: Study) -> None:
    draft = study.draft
    draft["signs"]["title"] = ["the title screen"]
    titles: list[Screen] = []
    others: list[Screen] = []
    try:
        for mode in dict.fromkeys((study.mode, "solo")):
            _walk(study, mode, titles, others)
    finally:
        if titles:
            draft["signs"]["title"] = _title_signs(titles, [*others, *(each for menu in study.menus for each in menu)])
    if len(draft["routes"]) > 1 and draft["routes"]["solo"] == draft["routes"].get("duel"):
        del draft["routes"]["solo"]
    if study.mode == "solo":
        study.missing.append("two players, as the bench has one console")
    if lacking := [name for name in ("board", *SWITCHES) if name not in draft["controls"]]:
        _give_up(study, lacking)


def _give_up(study: Study, lacking: list[str]) -> None:
    table = study.table("solo")
    table.power_on()
    names = ", ".join(lacking)
    study.explorer(table.host).stuck(
        f"no menu on the way from here to placing seems to set {names}", f"controls: {names}"
    )


def _walk(study: Study, mode: str, titles: list[Screen], others: list[Screen]) -> None:
    study.progress(f"waiting for the title screen, for {mode} play")
    table = study.table(mode)
    host, *guests = map(study.explorer, table.consoles)
    for unit in range(len(table.consoles)):
        table.session.power(unit)
    before = host.watch(TITLE_WITHIN)
    shown = host.watch(_TITLE_WATCH)
    if not any(map(text_of, shown)):
        saw = f"no text {seconds(TITLE_WITHIN)} after power-on"
        raise UnitFailure(clauses.TITLE.finding("a title screen", saw, time=TITLE_WITHIN, unit=0))
    titles += shown
    others += _unlike(before, shown)
    host.settle()
    menus = study.menus
    first = len(menus)
    steps, items = Walk(host, study.draft, menus, study.progress).to_placing(mode, mode)
    titles += menus.pop(first)
    study.draft["routes"][mode] = steps
    _learn_the_methods(study, host, items)
    for guest in guests:
        others += _unlike(screens_of(table.session, guest.console.unit), shown)
        if not any(guest.shows(phrase) for name in words.METHODS for phrase in study.draft["items"][name]):
            steps, _ = Walk(guest, study.draft, menus, study.progress).to_placing(mode, "guest")
            study.draft["routes"].update({"guest": steps} if steps else {})


def _unlike(screens: list[Screen], titles: list[Screen]) -> list[Screen]:
    """Those that have no more than half of the title screen's lines, as a splash has."""
    lines = [Phrase(line) for line in headings(titles)]
    return [each for each in screens if 2 * sum(bool(line.search(text_of(each))) for line in lines) <= len(lines)]


def _learn_the_methods(study: Study, host: Explorer, items: list[Item]) -> None:
    for name, item in methods(items).items():
        study.draft.add("items", name, item.phrase)
    volume = next((item for item in items if words.setting_in(item.text) == "volume"), None)
    if volume and "volume" not in study.draft["controls"]:
        rivals = [label_of(item, "volume") if item is volume else item.phrase for item in items]
        if found := probe(host, volume, "volume", rivals):
            study.draft["controls"]["volume"], study.draft.volume = found
            study.draft["ways"]["set_volume"] = "placing"


def _title_signs(titles: list[Screen], others: list[Screen]) -> list[str]:
    """A line that the title screen always has and no other does, or else the lines that it has in turn."""
    texts = {text_of(screen) for screen in others} - {text_of(screen) for screen in titles}
    steady = sorted(headings(titles), key=lambda line: not words.has("ocean|press|push|start", line))
    ever = list(dict.fromkeys(line for screen in titles for line in headings([screen])))
    if unique := [line for line in steady if not any(map(Phrase(line).search, texts))]:
        return unique[:1]
    in_turn = [line for line in ever if not any(map(Phrase(line).search, texts))]
    return in_turn[:8] or [f" {AND} ".join(steady[:3] or ever[:1] or [any_number(text_of(titles[0]))])]
