"""Every small change that the operators can make to a C file."""

import hashlib
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import PurePosixPath
from typing import TYPE_CHECKING

from rig.core.errors import require_extra

if TYPE_CHECKING:
    from tree_sitter import Node

_SWAPS = {
    "<": ("<=", ">="),
    "<=": ("<", ">"),
    ">": (">=", "<="),
    ">=": (">", "<"),
    "==": ("!=",),
    "!=": ("==",),
    "&&": ("||",),
    "||": ("&&",),
    "+": ("-",),
    "-": ("+",),
    "*": ("/",),
    "/": ("*",),
    "%": ("/",),
    "&": ("|",),
    "|": ("&",),
    "^": ("|",),
    "<<": (">>",),
    ">>": ("<<",),
    "++": ("--",),
    "--": ("++",),
    "+=": ("-=",),
    "-=": ("+=",),
    "*=": ("/=",),
    "/=": ("*=",),
    "|=": ("&=", "="),
    "&=": ("|=", "="),
    "^=": ("|=",),
    "<<=": (">>=",),
    ">>=": ("<<=",),
}
_BRANCHES = ("if_statement", "conditional_expression")
_REMOVABLE = ("expression_statement", "break_statement", "continue_statement")

Lines = tuple[int, int]  # the first and the last, from 1


@dataclass(frozen=True)
class Mutant:
    """The bytes from `start` to `end` become `new`, so that the text `before`, from `line` on, becomes `after`.

    `id` lasts as long as that text and its function's name do. `scopes` are its statement and its function.
    """

    id: str
    file: str
    line: int
    operator: str
    start: int
    end: int
    new: bytes
    before: str
    after: str
    scopes: tuple[Lines, ...]

    def apply(self, source: bytes) -> bytes:
        return source[: self.start] + self.new + source[self.end :]


def find_mutants(file: str, source: bytes) -> list[Mutant]:
    tree_sitter, grammar = require_extra("tree_sitter", "mutate"), require_extra("tree_sitter_c", "mutate")
    tree = tree_sitter.Parser(tree_sitter.Language(grammar.language())).parse(source)
    mutants, taken = [], set()
    repeats: Counter[tuple[str, bytes]] = Counter()
    for node in _walk(tree.root_node):
        for operator, target, new in _changes(node):
            start, end = target.start_byte, target.end_byte
            if (start, end, new) in taken or new == source[start:end]:
                continue
            taken.add((start, end, new))
            head = source[source.rfind(b"\n", 0, start) + 1 : start]
            tail = source[end : _line_end(source, end)]
            before, after = head + source[start:end] + tail, head + new + tail
            function, change = _function_name(node), b"".join(before.split()) + b"\0" + b"".join(after.split())
            repeats[function, change] += 1
            digest = hashlib.sha256(b"%d %s" % (repeats[function, change], change)).hexdigest()[:6]
            name = ":".join(filter(None, (PurePosixPath(file).name, function, digest)))
            texts = before.decode(errors="replace"), after.decode(errors="replace")
            mutants.append(Mutant(name, file, _lines(target)[0], operator, start, end, new, *texts, _scopes(node)))
    return sorted(mutants, key=lambda mutant: mutant.start)


def _walk(root: "Node") -> Iterator["Node"]:
    """All but what never runs: the preprocessor's conditions, the sizes of arrays and fields, and static assertions."""
    stack = [root]
    while stack:
        node = stack.pop()
        if node.type == "bitfield_clause" or _text(node).startswith((b"_Static_assert(", b"static_assert(")):
            continue
        yield node
        unwanted = node.child_by_field_name("condition" if node.type.startswith("preproc") else "size")
        stack += (child for child in reversed(node.named_children) if child != unwanted)


def _changes(node: "Node") -> Iterator[tuple[str, "Node", bytes]]:
    sign = node.child_by_field_name("operator")
    if sign and node.type == "unary_expression":
        if sign.type != "+":
            yield "negation", sign, b""
    elif sign and node.type in ("binary_expression", "update_expression", "assignment_expression"):
        yield from (("operator", sign, other.encode()) for other in _SWAPS.get(sign.type, ()))
        if sign.type in ("&&", "||"):
            for operand in map(node.child_by_field_name, ("left", "right")):
                if operand and not _continues(operand, sign.type):
                    yield "operand", operand, b"1" if sign.type == "&&" else b"0"
    elif node.type in _BRANCHES and (condition := node.child_by_field_name("condition")):
        form = b"(%d)" if node.type == "if_statement" else b"%d"
        yield from (("condition", condition, form % forced) for forced in (0, 1))
    elif node.type in _REMOVABLE:
        yield "removal", node, b";"
    elif node.type in ("true", "false"):
        yield "constant", node, b"0" if node.type == "true" else b"1"
    elif node.type == "number_literal":
        yield from (("constant", node, other) for other in _neighbours(_text(node)))


def _continues(operand: "Node", sign: str) -> bool:
    """Whether it is the `a && b` of `a && b && c`, whose own operands are dropped one at a time."""
    inner = operand.child_by_field_name("operator")
    return inner is not None and inner.type == sign


def _neighbours(literal: bytes) -> list[bytes]:
    digits = literal.rstrip(b"uUlL")
    try:
        value = int(digits, 0)
    except ValueError:  # a fraction, or octal
        return []
    form = b"%#x" if b"x" in digits.lower() else b"%d"
    return [form % other + literal[len(digits) :] for other in (value + 1, value - 1) if value or other > 0]


def _ancestors(node: "Node | None") -> Iterator["Node"]:
    while node is not None:
        yield node
        node = node.parent


def _function(node: "Node") -> "Node | None":
    return next((each for each in _ancestors(node) if each.type == "function_definition"), None)


def _function_name(node: "Node") -> str:
    name = _function(node)
    while name and name.type != "identifier":
        name = name.child_by_field_name("declarator")
    return _text(name).decode(errors="replace") if name else ""


def _scopes(node: "Node") -> tuple[Lines, ...]:
    function = _function(node)
    # A constant that is declared in a function may be used on any of its lines.
    if function is None or any(each.type in ("enumerator", "declaration") for each in _ancestors(node)):
        return (_lines(function),) if function else ()
    statement = next((each for each in _ancestors(node) if each.type.endswith("_statement")), function)
    return _lines(statement), _lines(function)


def _lines(node: "Node") -> Lines:
    return node.start_point[0] + 1, node.end_point[0] + 1


def _text(node: "Node") -> bytes:
    return node.text or b""


def _line_end(source: bytes, position: int) -> int:
    found = source.find(b"\n", position)
    return len(source) if found < 0 else found
