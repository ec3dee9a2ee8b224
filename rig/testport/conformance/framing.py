"""The rules for lines, noise and retries."""

from rig.testport.conformance.examiner import Examiner, insist, rule, shown
from rig.testport.lines import MAX_REQUEST, MIN_REPLY, VERSION, request

_FEATURES = {"virtual", "real", "seed", "clips", "tunnel", "test", "switches", "timed", "typing", "store", "call"}


@rule("greeting", "HELLO is answered with the version, product, build, keys, lights and features")
def _greeting(unit: Examiner) -> None:
    greeting = unit.greeting
    insist(greeting.version == VERSION, f"the version is {greeting.version}, not {VERSION}")
    insist(greeting.features <= _FEATURES, f"unknown features: {', '.join(sorted(greeting.features - _FEATURES))}")
    insist(greeting.features & {"virtual", "real"}, "the unit has neither clock")
    for step in (0, 77):
        reply = unit.exchange(unit.line("HELLO 4096", step))
        insist(reply.startswith(b"OK "), f"HELLO out of sequence was answered with {shown(reply)}")


@rule("noise", "bytes outside a line are ignored, a marker starts a new line, and a CR may come before the LF")
def _noise(unit: Examiner) -> None:
    for before, end in ((b"\x00\xff\xfeboot\r\n", b"\n"), (b">41 HA", b"\n"), (b"", b"\r\n")):
        reply = unit.exchange(before + unit.line("HALT")[:-1] + end)
        insist(reply == b"OK", f"HALT between {shown(before)} and {shown(end)} was answered with {shown(reply)}")


@rule("damage", "a line that fails its check, or is too long, gets NAK with the number 00 and changes nothing")
def _damage(unit: Examiner) -> None:
    following = (unit.sequence + 1) & 0xFF
    good, padding = request(following, b"HALT"), MAX_REQUEST - len(request(0, b""))
    wrong_digit = good[:-2] + (b"1" if good[-2:-1] == b"0" else b"0") + b"\n"
    too_long = request(following, b"Z" * (padding + 1))
    for line in (good.replace(b"HALT", b"HALF"), wrong_digit, good[:-10] + b"\n", b">\n", too_long):
        reply = unit.exchange(line, 0)
        insist(reply == b"NAK", f"{shown(line)} was answered with {shown(reply)}")
    unit.expect("Z" * padding, "ERR syntax")


@rule("repeat", "a request with the last sequence number gets the last reply again, and is not carried out", "clock")
def _repeat(unit: Examiner) -> None:
    unit.boot()
    first = unit.ask(unit.do("F"))
    unit.exchange(b">00 damaged\n", 0)
    for body in (unit.do("F"), "HALT"):
        again = unit.exchange(unit.line(body, 0))
        insist(again == first, f"{shown(first)} was repeated as {shown(again)}")
    insist(not unit.ask(unit.do()).startswith(b"ERR"), "a HALT with the last sequence number was carried out")


@rule("sequence", "the number goes up by one and wraps after FF; any other gets ERR sequence and changes nothing")
def _sequence(unit: Examiner) -> None:
    for step in (2, -1):
        stray = (unit.sequence + step) & 0xFF
        reply = unit.exchange(request(stray, b"HALT"), stray)
        insist(reply == b"ERR sequence", f"a number {step:+} from the last was answered with {shown(reply)}")
    unit.expect("HALT", "OK")
    unit.sequence = 0xFD
    unit.hello()
    for _ in range(3):
        unit.expect("HALT", "OK")


@rule("long replies", "no reply is longer than HELLO allows, and MORE fetches the rest", "clock")
def _long_replies(unit: Examiner) -> None:
    frames = []
    for limit in (4096, MIN_REPLY):
        unit.hello(limit)
        unit.boot("test" if "test" in unit.features else "game")
        parts = unit.status(unit.do("F")).events.split(b"|")
        frames.append([part for part in parts if part.startswith(b"f")])
    insist(frames[0] == frames[1] or "test" not in unit.features, "a full frame differs when it comes in parts")
    reply = unit.ask("MORE")
    insist(reply.startswith((b"OK ", b"MORE ")), f"MORE with nothing left was answered with {shown(reply)}")


RULES = (_greeting, _noise, _damage, _repeat, _sequence, _long_replies)
