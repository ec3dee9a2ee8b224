"""The rules that only test mode can show: that what is driven is what is reported."""

from rig.core.events import DARK, Light, Lit, Probe, Sound, Value
from rig.testport.conformance.examiner import Examiner, insist, rule

_TEST = ("clock", "test")
_DETENT = 8
_REAL_TOLERANCE = 100  # this tests the protocol, and must hold on a busy machine


def _shows(unit: Examiner, actions: str, *wanted: Value) -> None:
    seen = unit.act(actions)
    insist(seen == list(wanted), f"{actions!r} was reported as {str(seen)[:200]}, not {str(list(wanted))[:200]}")


def _sound_lasts(unit: Examiner, length: int) -> None:
    unit.boot("test")
    _shows(unit, "Ssweep,1", Sound("sweep", 1))
    unit.wait(length + (1 if unit.clock == "virtual" else _REAL_TOLERANCE))
    insist([value for _, value in unit.seen[1:]] == [None], f"a clip of {length} ms was not followed by one Q")
    lasted = unit.seen[1][0] - unit.seen[0][0]
    insist(lasted == length or (unit.clock == "real" and lasted > length), f"a clip of {length} ms lasted {lasted} ms")


@rule("lights", "A and L set lights, and only changes are reported", *_TEST, "lights")
def _lights(unit: Examiner) -> None:
    count = unit.greeting.lights
    last, every = bytes([count - 1]), bytes(range(count))
    unit.boot("test")
    _shows(unit, "A1234ABs", Lit(Light(0x12, 0x34, 0xAB), every))
    _shows(unit, "A1234ABs")
    _shows(unit, f"LFF0000b250,{count - 1:02X}", Lit(Light(255, 0, 0, "blink", 250), last))
    _shows(unit, "L00FF00p1000,00", Lit(Light(0, 255, 0, "pulse", 1000), b"\0"))
    _shows(unit, "A0000FFs A000000s F", Lit(DARK, every))
    if count < 256:
        unit.expect(unit.do(f"LFFFFFFs,{count:02X}"), "ERR syntax")
    unit.act("AFFFFFFs")
    unit.boot("test")
    _shows(unit, "F")


@rule("screen", "G fills the screen and is reported, or gets ERR unsupported if there is none", *_TEST)
def _screen(unit: Examiner) -> None:
    unit.boot("test")
    if unit.ask(unit.do("G0")) != b"ERR unsupported":
        for pattern in (1, 2, 3):
            _shows(unit, f"G{pattern}", Probe("pattern", pattern))
    unit.expect(unit.do("G4"), "ERR syntax")


@rule("sound", "every start of a sound is reported, and so is its end; the clip sweep lasts 1 s", *_TEST)
def _sound(unit: Examiner) -> None:
    _sound_lasts(unit, 1000)
    _shows(unit, "Q")
    for _ in range(2):
        _shows(unit, "Ssweep,2", Sound("sweep", 2))
    _shows(unit, "Q", None)
    unit.expect(unit.do("Sno-such-clip,1"), "ERR syntax")


@rule("clips", "an installed clip has its new length, and outlasts BOOT but not HELLO", *_TEST, "clips")
def _clips(unit: Examiner) -> None:
    unit.expect("CLIP sweep 0", "ERR syntax")
    unit.expect("CLIP sweep 500", "OK")
    unit.expect("CLIP sweep 250", "OK")
    _sound_lasts(unit, 250)
    unit.hello()
    _sound_lasts(unit, 1000)


@rule("switches", "the board's own switches are reported, and injected keys are not", *_TEST, "switches")
def _switches(unit: Examiner) -> None:
    key = unit.greeting.keys - 1
    unit.boot("test")
    _shows(unit, f"D{key} P0,5")
    _shows(unit, f"d{key}", Probe("closed", key))
    _shows(unit, f"u{key}", Probe("opened", key))
    _shows(unit, "p0,30", Probe("closed", 0))
    unit.wait(40)
    (down, _), (up, last) = unit.seen[-2:]
    insist((up - down, last) == (30, Probe("opened", 0)), "a press of 30 ms did not end after 30 ms")
    if unit.ask(unit.do("t0")) != b"ERR unsupported":
        for detents in (3, -2):
            before = len(unit.seen)
            unit.act(f"t{detents}")
            unit.wait(_DETENT * abs(detents))
            seen = [value for _, value in unit.seen[before:]]
            wanted = [Probe("detent", 1 if detents > 0 else -1)] * abs(detents)
            insist(seen == wanted, f"t{detents} was reported as {str(seen)[:200]}")


@rule("tunnel", "R bytes arrive on the link, and what is sent on it comes as X events", *_TEST, "tunnel")
def _tunnel(unit: Examiner) -> None:
    data = bytes(range(160, 256))
    unit.boot("test", link="tunnel")
    unit.act(f"X{data.hex().upper()}")
    insist(unit.frames == [data], f"96 bytes were sent, and came as {str(unit.frames)[:200]}")
    _shows(unit, "R00FF0A", Probe("received", b"\x00\xff\n"))
    _shows(unit, "")
    unit.boot("test")
    unit.expect(unit.do("R00"), "ERR state")


RULES = (_lights, _screen, _sound, _clips, _switches, _tunnel)
