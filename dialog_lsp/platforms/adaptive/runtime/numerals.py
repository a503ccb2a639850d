"""The numbers in a text that the SDK's recognizer takes for plain numbers."""

from __future__ import annotations

import re

from dialog_lsp.language.numbers import Number, find_numbers

_SCALES = {"k": 10**3, "K": 10**3, "M": 10**6, "b": 10**9, "B": 10**9, "G": 10**9}
_SUFFIX = re.compile(rf" ?(?P<scale>[{''.join(_SCALES)}])\b|[A-Za-z]")


def plain_numbers(text: str, language: str) -> list[tuple[int, int, Number]]:
    """`5k` is 5000, and `5pm` holds none."""
    found = []
    for start, end, number in find_numbers(text, language):
        suffix = _SUFFIX.match(text, end) if text[end - 1].isdigit() else None
        if suffix is None:
            found.append((start, end, number))
        elif suffix["scale"]:
            found.append((start, suffix.end(), round(number * _SCALES[suffix["scale"]])))
    return found
