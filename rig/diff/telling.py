"""A kind of difference as a test's result: in words, with the two boards, a scenario and a trace."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import groupby, zip_longest
from pathlib import Path
from string import ascii_uppercase

from rig.core.events import DARK, Light, Lit, Observation, Sound
from rig.core.findings import Finding, Requirement
from rig.core.results import Result
from rig.core.trace import Recording, Trace
from rig.diff.alignment import Parting
from rig.diff.builds import Build
from rig.diff.kinds import DifferenceKind
from rig.diff.moments import QUIET, Aspect, Moment
from rig.files import trace as trace_file
from rig.harness.product import Product
from rig.report.folder import FOUND, write
from rig.scenarios.dialect import Plain
from rig.scenarios.phrases import write_time
from rig.scenarios.transcript import steps_of, write_scenario

SAME: dict[Aspect, Requirement] = {
    "lights": Requirement("SAME-LIGHTS", "rig", "both builds show the same lights"),
    "text": Requirement("SAME-TEXT", "rig", "both builds show the same text"),
    "sound": Requirement("SAME-SOUND", "rig", "both builds make the same sounds"),
    "timing": Requirement("SAME-TIMING", "rig", "both builds take the same time"),
    "life": Requirement("SAME-LIFE", "rig", "neither build crashes or hangs where the other runs on"),
}
SAME_LUCK = Requirement("SAME-LUCK", "rig", "both builds draw the same from one seed")
_MOST_STEPS_SHOWN = 10


def tell(kind: DifferenceKind, name: str, product: Product, new: Build, out: Path) -> Result:
    parting, inputs = kind.parting, kind.inputs
    was, now = (_words(product, parting, side) for side in (0, 1))
    requirement = SAME_LUCK if kind.lucky else SAME[parting.facets[0].aspect]
    aspect = "timing on a troubled link" if kind.on_a_bad_link else parting.facets[0].aspect
    title = "the builds' random streams differ" if kind.lucky else f"{aspect}: {was} → {now}"
    who = f"console {parting.unit + 1}"
    steps = steps_of(product, inputs.stimuli, inputs.until)
    path = out / FOUND / f"{name}.yaml"
    comment = f"Found by rig diff. At its end, on {who}:\n  OLD  {was!r}\n  NEW  {now!r}"
    write(path, write_scenario(product, requirement.text.capitalize(), (), inputs.seed, "off", steps, None, comment))
    lines = [
        f"{requirement.id}: {title}",
        f"{who} · {parting.time / 1000:.3f} s · in {kind.sessions:,} of the sessions",
        f"OLD  {was}",
        f"NEW  {now}",
        f"after: {_story(steps)}",
        *_side_by_side(product, parting),
    ]
    result = Result(name, title, "failed", "\n  ".join(lines), requirement, scenario=str(path))
    wrong = [number for number, pair in enumerate(_light_pairs(parting)) if pair[0] != pair[1]]
    pictures = parting.old.picture, parting.new.picture
    finding = Finding(requirement, was, now, parting.time, parting.unit, who, "", *pictures, tuple(wrong))
    return replace(result, trace=trace_file.keep_trace(_trace(kind, result, finding, product, new), out, name))


def _light_pairs(parting: Parting) -> list[tuple[Light, Light]]:
    return list(zip(parting.old.lights, parting.new.lights, strict=True))


def _words(product: Product, parting: Parting, side: int) -> str:
    moment, other = (parting.new, parting.old) if side else (parting.old, parting.new)
    if parting.durations:
        return f"{write_time(parting.durations[side])} until {_change(moment)}"
    match parting.facets[0]:
        case ("lights", key, _):
            names = [product.face.keys[at].name for at, pair in enumerate(_light_pairs(parting)) if pair == key]
            more = f" and {len(names) - 3} more" if names[3:] else ""
            return f"{', '.join(names[:3])}{more} {_look(product, parting.facets[0].marks[side][0])}"
        case ("text", _, _):
            lines = [line for line in moment.screen if line not in other.screen]
            return " / ".join(f'"{line.strip()}"' for line in lines if line.strip()) or "no such line"
        case ("sound", _, _):
            return _heard(moment.sound)
    return moment.death or "it runs on"


def _look(product: Product, light: object) -> str:
    assert isinstance(light, Light)
    return str(light) if product.look(light) == str(light) else f"{light} ({product.look(light)})"


def _heard(sound: Sound) -> str:
    return "silence" if sound == QUIET else f'"{sound.text or sound.clip}" at volume {sound.volume}'


def _change(moment: Moment) -> str:
    if "sound" in moment.changed:
        return _heard(moment.sound)
    if "screen" in moment.changed:
        return f'"{" / ".join(line.strip() for line in moment.screen if line.strip())}"'
    return "the lights change"


def _story(steps: Sequence[Plain]) -> str:
    """The last steps in a line, without the short waits."""
    told, actor = [], ""
    acts = [(who, what) for step in steps for who, what in step.items() if who != "wait" or what.endswith(" s")]
    runs = [(*act, len(list(same))) for act, same in groupby(acts)]
    for who, what, times in runs[-_MOST_STEPS_SHOWN:]:
        told.append(f"{'' if who == actor else f'{who}: '}{what}{f' ×{times}' if times > 1 else ''}")
        actor = who
    return ("… " if runs[_MOST_STEPS_SHOWN:] else "") + ", ".join(told)


def _side_by_side(product: Product, parting: Parting) -> list[str]:
    """A light is a letter, which the last line explains. A dot is a dark one, and dark rows are left out."""
    shown = [light for light in dict.fromkeys(parting.old.lights + parting.new.lights) if light != DARK]
    letters = {DARK: ".", **dict(zip(shown, ascii_uppercase.lower(), strict=False))}
    width = product.face.columns or 1
    lit = [number for number, pair in enumerate(_light_pairs(parting)) if pair != (DARK, DARK)]
    starts = sorted({number - number % width for number in lit})

    def drawn(heading: str, moment: Moment) -> list[str]:
        rows = [moment.lights[start : start + width] for start in starts]
        grid = [" ".join(letters.get(light, "?") for light in row) for row in rows]
        blank = [""] * (max(len(parting.old.screen), len(parting.new.screen)) - len(moment.screen))
        return [heading, *(f"|{line}" for line in (*moment.screen, *blank)), *grid]

    left, right = drawn("OLD", parting.old), drawn("NEW", parting.new)
    if len(left + right) == 2:
        return []
    room = max(map(len, left)) + 4
    legend = ", ".join(f"{letters[light]} {_look(product, light)}" for light in shown if light in letters)
    return [*(f"{a:{room}}{b}".rstrip() for a, b in zip_longest(left, right, fillvalue="")), *filter(None, [legend])]


def _trace(kind: DifferenceKind, result: Result, finding: Finding, product: Product, new: Build) -> bytes:
    """NEW's timeline, which the report draws under the two boards."""
    events = new.replay(kind.inputs)
    who = tuple(f"console {unit + 1}" for unit in range(max(each.unit for each in events) + 1))
    lit = {each.value.light for each in events if isinstance(each, Observation) and isinstance(each.value, Lit)}
    looks = [(light, _look(product, light)) for light in sorted({DARK, *lit, *kind.parting.old.lights})]
    session = Recording(kind.inputs.seed, who, kind.inputs.until, True, events, judged=False)
    about = (product.name, product.profile_text, result.title, new.target.seed, new.bench.info, product.face, looks)
    return trace_file.encode(Trace(*about, "failed", result.message, finding, sessions=[session]))
