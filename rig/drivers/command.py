"""A command line in a bench file. No shell reads it."""

import shlex

from rig.files.node import Node


def read_command(node: Node) -> list[str]:
    """From a list of words, or from one text that is split as a shell would split it."""
    if node.is_list:
        words = [word.text() for word in node.items()]
    else:
        try:
            words = shlex.split(node.text().replace("\\", "\\\\"))  # a backslash is part of a Windows path
        except ValueError:
            raise node.error("a quote in this command is not closed") from None
    if not words or not words[0]:
        raise node.error("this is empty")
    if any("\0" in word for word in words):
        raise node.error("a command cannot hold a NUL character")
    return words
