"""The frame around each request and reply: a marker, a sequence number and a check."""

from zlib import crc32

VERSION = 1
MAX_REQUEST = 256
MIN_REPLY = 128
MAX_REPLY = 4096

_LONGEST_LOG = 120
_HEX = {b"%02X " % number: number for number in range(256)}
_REQUESTS = [b">" + digits for digits in _HEX]
_REPLIES = [b"<" + digits for digits in _HEX]
_MARKER, _END = b"<\n"

Reply = tuple[int, bytes]


def request(sequence: int, body: bytes) -> bytes:
    text = _REQUESTS[sequence] + body
    return b"%s*%08X\n" % (text, crc32(text))


def parse_reply(line: bytes) -> Reply | None:
    """The sequence number and body of a line from its marker to its check, or None if it is damaged."""
    text = line[:-9]
    sequence = _HEX.get(text[1:4])
    if sequence is None or line[-9:] != b"*%08X" % crc32(text):
        return None
    return sequence, text[4:]


class ReplyReader:
    """Finds replies among noise and logs. It holds at most one line, however many bytes come.

    `log` is the last line that was no reply, or its end.
    """

    def __init__(self) -> None:
        self.log = b""
        self._partial = b""

    def only(self, data: bytes, sequence: int) -> bytes | None:
        """The body, if these bytes are this one reply and no more, as they nearly always are. If not, `feed` them."""
        body = data[4:-10]
        whole = data[:4] == _REPLIES[sequence] and data[-10:] == b"*%08X\n" % crc32(data[:-10])
        if whole and not self._partial and _MARKER not in body and _END not in body and len(data) <= MAX_REPLY:
            return body
        return None

    def feed(self, data: bytes) -> list[Reply | None]:
        """The replies that these bytes complete, with None for each damaged one."""
        *lines, rest = (self._partial + data).split(b"\n")
        self._partial = rest and rest[-MAX_REPLY:]
        replies = []
        for line in lines:
            if (start := line.rfind(b"<", -MAX_REPLY)) >= 0:
                replies.append(parse_reply(line[start:].removesuffix(b"\r")))
            elif line.strip():
                self.log = line[-_LONGEST_LOG:].strip()
        return replies
