"""What the page is told: the product's face once, and the state of play many times a second."""

from collections.abc import Sequence
from typing import Any

from rig.core.events import Light
from rig.core.findings import Finding
from rig.harness.product import Product
from rig.play.live import LivePlay

_RECENT_STEPS = 60
_PALE = 80  # the luminance above which a key gets dark lettering


def face(product: Product) -> dict[str, Any]:
    shape = product.face
    return {
        "title": product.title,
        "units": product.units,
        "keys": [key._asdict() for key in shape.keys],
        "lights": shape.lights,
        "screen": {"lines": shape.screen_lines, "characters": shape.screen_characters},
        "dial": shape.dial,
        "clips": list(product.clips()),
        "requirements": [requirement._asdict() for requirement in product.requirements.values()],
    }


def state(play: LivePlay, known: Sequence[int] = ()) -> dict[str, Any]:
    """`known` is how many of each unit's sounds the page has already, so that a long transcript is sent only once."""
    session, oracle = play.session, play.session.oracle
    panels = [play.panel(unit) for unit in range(session.units)]
    palette = {light: None for panel in panels for light in panel.lights}
    places = {light: place for place, light in enumerate(palette)}
    known = [min(count, len(panel.sounds)) for count, panel in zip(known, panels, strict=False)] + [0] * len(panels)
    units = [
        {
            "who": oracle.who(unit),
            "powered": play.powered[unit],
            "held": sorted(play.held[unit]),
            "lights": [places[light] for light in panel.lights],
            "screen": panel.screen,
            "sound": panel.sound and {"number": len(panel.sounds), **panel.sound._asdict()},
            "heard": {
                "from": known[unit],
                "to": len(panel.sounds),
                "lines": [sound.text or f"♪ {sound.clip}" for _, sound in panel.sounds[known[unit] :] if sound],
            },
        }
        for unit, panel in enumerate(panels)
    ]
    return {
        "round": play.round,
        "seed": session.seed,
        "time": session.finding.time if session.finding else session.now,
        "speed": play.speed,
        "connected": play.connected,
        "looks": [_look(play.product, light) for light in palette],
        "units": units,
        "steps": [step._asdict() for step in session.steps[-_RECENT_STEPS:]],
        "checks": dict(+oracle.checks),
        "finding": session.finding and _finding(session.finding),
        "differences": [_finding(each) for each in oracle.differences.values()],
        "hint": "" if play.stopped else oracle.hint,
        "trouble": play.trouble,
    }


def _look(product: Product, light: Light) -> dict[str, Any]:
    # Levels are linear, and a monitor's are not.
    colour = [round(255 * (level / 255) ** (1 / 2.2)) for level in (light.red, light.green, light.blue)]
    return {
        "name": product.look(light) if any(colour) else "",
        "colour": "#" + bytes(colour).hex(),
        "pale": light.luminance > _PALE,
        "pattern": light.pattern,
        "period": light.period,
    }


def _finding(finding: Finding) -> dict[str, Any]:
    return {
        "requirement": finding.requirement.id,
        "headline": finding.headline,
        "place": " · ".join(filter(None, (finding.who, f"{finding.time / 1000:.3f} s", finding.after))),
        "expected": finding.expected,
        "saw": finding.saw,
        "section": finding.section,
        "unit": finding.unit,
        "lights": finding.wrong_lights,
    }
