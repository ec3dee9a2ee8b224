"""The frame around each request and reply: a marker, a sequence number and a check."""

from zlib import crc32

VERSION = 1
MAX_REQUEST = 256
MAX_REPLY = 4096

_HEX = {b"%02X " % number: number for number in range(256)}

Reply = tuple[int, bytes]


def request(sequence: int, body: bytes) -> bytes:
    text = b">%02X %s" % (sequence, body)
    return b"%s*%08X\n" % (text, crc32(text))


def parse_reply(line: bytes) -> Reply | None:
    """The sequence number and body of a line from its marker to its check, or None if it is damaged."""
    text = line[:-9]
    sequence = _HEX.get(text[1:4])
    if sequence is None or line[-9:] != b"*%08X" % crc32(text):
        return None
    return sequence, text[4:]


class ReplyReader:
    """Finds replies among noise and logs. It holds at most one line, however many bytes come."""

    def __init__(self) -> None:
        self._partial = b""

    def feed(self, data: bytes) -> list[Reply | None]:
        """The replies that these bytes complete, with None for each damaged one."""
        *lines, rest = (self._partial + data).split(b"\n")
        self._partial = rest and _from_marker(rest)
        return [parse_reply(marked.removesuffix(b"\r")) for line in lines if (marked := _from_marker(line))]


def _from_marker(line: bytes) -> bytes:
    start = line.rfind(b"<", -MAX_REPLY - 1)
    return line[start:] if start >= 0 else b""
