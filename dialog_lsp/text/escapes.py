"""Lines up a decoded string with the quoted, escaped or folded text that it came from."""

from __future__ import annotations

import re

from dialog_lsp.text.source import Span

_ESCAPE = re.compile(
    r"\\u[dD][89abAB]\w\w\\u[dD][c-fC-F]\w\w|\\u\w{4}|\\U\w{8}|\\x\w\w|\\.",
    re.DOTALL,
)
_CONTINUATION = re.compile(r"(?:\\(?:\r\n|\r|\n)[ \t]*)+")


def align(text: str, raw: str, at: int, *, backslash: bool = False, doubled: str = "") -> list[Span]:
    """The span in `raw` of each character of `text`, which begins at `at`, and then an empty span at the end.

    `doubled` is a quote that is escaped by writing it twice. Line breaks and indentation that the format
    dropped or folded are passed over.
    """
    spans = []
    size = len(raw)
    for char in text:
        width = 0
        while at < size:
            here = raw[at]
            if backslash and here == "\\":
                if skipped := _CONTINUATION.match(raw, at):
                    at = skipped.end()
                    continue
                escape = _ESCAPE.match(raw, at)
                width = len(escape[0]) if escape else 1
            elif here == char or (here.isspace() and char.isspace()):
                width = 2 if here == doubled else 1
            elif here.isspace():
                at += 1
                continue
            break
        spans.append((at, at + width))
        at += width
    spans.append((at, at))
    return spans


def covering(spans: list[Span], start: int, end: int) -> Span:
    """The raw span of the decoded characters from `start` to `end`."""
    first = spans[start][0]
    return first, spans[end - 1][1] if end > start else first
