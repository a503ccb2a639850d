"""Finds the state paths in JavaScript: those that it surely goes to, and strings that look like one."""

from __future__ import annotations

import re
from typing import TYPE_CHECKING, NamedTuple

from dialog_lsp.model.facts import Confidence
from dialog_lsp.platforms.jaicp.javascript.code import (
    FUNCTIONS,
    STRINGS,
    Code,
    alternatives,
    enclosing,
    field,
    items,
    operator,
    span,
)

if TYPE_CHECKING:
    from tree_sitter import Node

ABSOLUTE = re.compile(r"""["'`]/(?!["'`/])""")


class Path(NamedTuple):
    start: int
    end: int
    computed: bool
    """Whether more is added at run time to what is written."""
    from_state: bool
    """Whether, if it is relative, it is read from the state that the code stands in."""
    confidence: Confidence


class _Argument(NamedTuple):
    position: int
    key: str | None
    """Where the path is, if the argument is an object."""
    bare: bool
    """Whether the argument may be the path itself."""
    from_state: bool = True
    confidence: Confidence = "certain"


_ARGUMENTS = {
    "$reactions.transition": _Argument(0, "value", bare=True),
    "$reactions.timeout": _Argument(0, "targetState", bare=False),
    "$reactions.buttons": _Argument(0, "transition", bare=False),
    "$nlp.match": _Argument(1, None, bare=True, from_state=False),
    # A handler's path is a prefix, which need not be a whole state.
    "bind": _Argument(2, None, bare=True, from_state=False, confidence="likely"),
    "$jsapi.bind": _Argument(0, "path", bare=False, from_state=False, confidence="likely"),
}


class Targets:
    def __init__(self, code: Code) -> None:
        self.code = code
        self.found: dict[int, Path] = {}

    def call(self, function: str, arguments: list[Node]) -> None:
        rule = _ARGUMENTS.get(function)
        if rule is None or rule.position >= len(arguments):
            return
        for argument in alternatives(arguments[rule.position]):
            for node in items(argument) if argument.type == "array" else [argument]:
                if node.type == "object":
                    self.add(self.code.member(node, rule.key or ""), rule.from_state, rule.confidence)
                elif rule.bare:
                    self.add(node, rule.from_state, rule.confidence)

    def add(self, value: Node | None, from_state: bool, confidence: Confidence) -> None:
        for whole in alternatives(value):
            node = whole
            while _is_sum(node) and (left := field(node, "left")):
                node = left
            start, end = span(node)
            if node.type in STRINGS:
                # A function may be called from any state.
                here = from_state and enclosing(node, FUNCTIONS).type not in FUNCTIONS
                self._string(start, end, node != whole, here, confidence)
            elif node.type not in ("null", "undefined", "false"):
                self.found[start] = Path(start, start, True, False, confidence)

    def add_lookalikes(self) -> None:
        code = self.code
        for quote in ABSOLUTE.finditer(code.text):
            node = code.at(*quote.span())
            start, end = span(node)
            if node.type not in STRINGS or start != quote.start() or start in self.found:
                continue
            parent = node.parent or node
            left, right = field(parent, "left"), field(parent, "right")
            if _is_sum(parent) and left != node:
                continue
            # `/start` is also a command that users send.
            other = left if right == node else right
            if parent.type == "binary_expression" and other and _is_request(code.text_of(other)):
                continue
            self._string(start, end, _is_sum(parent), False, "likely")

    def _string(self, start: int, end: int, computed: bool, from_state: bool, confidence: Confidence) -> None:
        text = self.code.text
        hole = text.find("${", start, end) if text[start] == "`" else -1
        if "\\" in text[start:end]:
            confidence = "likely"
        last = hole if hole >= 0 else max(end - 1, start + 1)
        self.found[start] = Path(start + 1, last, computed or hole >= 0, from_state, confidence)


def _is_sum(node: Node) -> bool:
    return node.type == "binary_expression" and operator(node) == "+"


def _is_request(expression: str) -> bool:
    return expression.endswith((".query", ".text"))
