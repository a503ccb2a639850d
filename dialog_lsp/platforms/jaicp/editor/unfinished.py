"""Reads the JavaScript before the cursor, whose strings and brackets may still be open."""

from __future__ import annotations

import re

from dialog_lsp.platforms.jaicp.syntax.tree import Text

_TOKEN = re.compile(
    r"""(?P<comment>//[^\n]*|/\*.*?(?:\*/|\Z))
    | (?P<string>(?P<quote>["'])(?:\\.?|(?!(?P=quote))[^\n])*+(?P<closed>(?P=quote))?)
    | `(?:\\.|[^`])*+`
    | (?:(?<=[(=:!&|])|(?<=[,=:&|][ ]))/(?:\\.|\[[^\]\n]*\]|[^/\n])++/
    | (?P<open>[(\[{]) | (?P<close>[)\]}]) | (?P<comma>,)""",
    re.VERBOSE | re.DOTALL,
)
_CLOSERS = {"(": ")", "[": "]", "{": "}"}
_CALLEE = re.compile(r"[\w$.]*(?=\s*\Z)")
_REACH = 80


class Unfinished:
    def __init__(self, code: Text) -> None:
        self.code = code
        self.brackets: list[tuple[int, int]] = []
        """Where each open bracket is, and how many commas it has so far."""
        self.quote: int | None = None
        """Where the open string begins."""
        self.in_comment = False
        text = code.text
        for token in _TOKEN.finditer(text):
            kind, last = token.lastgroup, token.end() == len(text)
            if kind == "open":
                self.brackets.append((token.start(), 0))
            elif kind == "close":
                del self.brackets[-1:]
            elif kind == "comma" and self.brackets:
                at, commas = self.brackets.pop()
                self.brackets.append((at, commas + 1))
            elif kind == "string" and last and not token["closed"]:
                self.quote = token.start()
            elif kind == "comment" and last:
                self.in_comment = token[0].startswith("//") or not token[0].endswith("*/")

    def closers(self) -> str:
        """What would close all that is open."""
        text = self.code.text
        quote = "" if self.quote is None else text[self.quote]
        return quote + "".join([_CLOSERS[text[at]] for at, _ in reversed(self.brackets)])

    def call(self) -> tuple[str, int] | None:
        """The function of the innermost open call, and which argument has been reached."""
        text = self.code.text
        for at, commas in reversed(self.brackets):
            before = text[max(at - _REACH, 0) : at]
            if text[at] == "{" and before.rstrip().endswith((")", "=>")):
                return None
            if text[at] == "(" and (callee := _CALLEE.search(before)) and callee[0]:
                return callee[0], commas
        return None
