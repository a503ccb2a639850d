"""Finds the word that a misspelt one was meant to be, and whether it can have been no other."""

from __future__ import annotations

from collections.abc import Collection

from dialog_lsp.language.spelling import nearest


def meant(name: str, words: Collection[str]) -> tuple[str | None, bool]:
    near = nearest(name, words)
    return near, near is not None and nearest(name, [word for word in words if word != near]) is None
