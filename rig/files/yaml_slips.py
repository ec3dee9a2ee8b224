"""Slips of the hand that YAML reads as something else, or reports in the wrong place."""

import re

import yaml

from rig.core.errors import InputError
from rig.files.words import quoted

_QUOTE_IT = "put the value in quotes"
_COMMENT = f'"#" starts a comment, which leaves no value; {_QUOTE_IT}'
_COMMENT_IN_BRACKETS = re.compile(r"^[^#\[{]*[\[{][^#]*[:,] +#\S")
_UNCLOSED = "the quote that opens on this line is not closed"
_OPENING_QUOTE = re.compile(r"""(?:^ *|[:-] +|[\[{,] *)(["'])|(?:^| )#""")
_CLOSING_QUOTE = {'"': re.compile(r'(?:[^"\\]|\\.)*+"'), "'": re.compile(r"(?:[^']|'')*+'")}
_RESERVED_START = re.compile(r"[:-] +([>|@`%*&!])\S")


class Source:
    """A file's lines, to look at what surrounds a parser's event or error. Marks count lines from 0."""

    def __init__(self, text: str, name: str) -> None:
        self.name = name
        self._lines = [*re.split("[\n\x85\u2028\u2029]", text), ""]

    def error(self, cause: str, index: int) -> InputError:
        return InputError(cause, self.name, index + 1)

    def check_scalar(self, event: yaml.ScalarEvent) -> None:
        start, end = event.start_mark, event.end_mark
        assert start is not None
        assert end is not None
        if event.style in ("|", ">"):
            if not event.value:
                raise self.error(f'"{event.style}" starts a block of text, but none follows; {_QUOTE_IT}', start.line)
        elif not event.style and not event.value:
            if re.compile(r"\s*#\S").match(self._lines[end.line], end.column):
                raise self.error(_COMMENT, end.line)
        else:
            for index in range(start.line + 1, end.line + 1):
                line = self._lines[index]
                if event.style and line.strip() and _indent(line) <= _indent(self._lines[start.line]):
                    raise self.error(_UNCLOSED, start.line)
                if not event.style and line.lstrip().startswith("-"):
                    raise self.error("this item is indented too far, so it would join the line above", index)

    def explain(self, error: yaml.MarkedYAMLError) -> InputError:
        """A syntax error, in a user's words and on the line to mend."""
        assert error.problem_mark is not None
        index, problem, context = error.problem_mark.line, error.problem or "", error.context or ""
        opened = error.context_mark.line if error.context_mark else index
        if (quote := self._unclosed_quote(index)) is not None:
            return self.error(_UNCLOSED, quote)
        if "nesting" in problem:  # libyaml looks ahead, and may reach its own limit first.
            return self.error("nested deeper than the limit", index)
        if "flow" in context:
            for earlier, line in enumerate(self._lines[: index + 1]):
                if _COMMENT_IN_BRACKETS.search(line):
                    return self.error(_COMMENT, earlier)
        if "escape" in problem or "hex" in problem:
            return self.error("a backslash is special inside double quotes; use single quotes", index)
        if "flow" in context and "node" not in context:
            return self.error('a bracket that opens on this line is not closed, or a "," is missing inside it', opened)
        if "simple key" in context:
            return self.error('expected "key: value", with a space after the colon', opened)
        line = self._lines[index]
        if "\t" in line[: _indent(line)]:
            return self.error("this line is indented with a tab; use spaces", index)
        if line.lstrip().startswith("```"):
            return self.error("remove the ``` lines, which belong to the page that this was copied from", index)
        if reserved := _RESERVED_START.search(line):
            return self.error(f"{quoted(reserved[1])} is special at the start of a value; {_QUOTE_IT}", index)
        if "mapping values" in problem:
            cause = 'unexpected ":"; check the indent and the colon of the line above, or put the value in quotes'
            return self.error(cause, index)
        if "block" in context and error.problem_mark.column == _indent(line):
            return self.error("this line's indent does not fit the lines above it", index)
        return self.error(f"not valid YAML: {problem}", index)

    def _unclosed_quote(self, failed: int) -> int | None:
        """An open quote swallows everything up to the next one, and only there does the parser fail."""
        pending, opened = "", 0
        for index, line in enumerate(self._lines[: failed + 1]):
            position = 0
            while True:
                if not pending:
                    opening = _OPENING_QUOTE.search(line, position)
                    if not opening or not opening[1]:
                        break
                    pending, opened, position = opening[1], index, opening.end()
                if not (closing := _CLOSING_QUOTE[pending].match(line, position)):
                    break
                if opened < index and line[closing.end() :].strip()[:1] not in ("", "#", ",", "]", "}"):
                    return opened
                pending, position = "", closing.end()
        return opened if pending else None


def _indent(line: str) -> int:
    return len(line) - len(line.lstrip())
