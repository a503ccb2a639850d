"""The built-in functions. Each takes the scope and its evaluated arguments; a group loads on first use."""

from __future__ import annotations

from importlib import import_module

from dialog_lsp.platforms.adaptive.runtime.library.arguments import Function

_GROUPS = (
    "logic",
    "maths",
    "texts",
    "lists",
    "conversions",
    "objects",
    "patterns",
    "dates",
    "timex",
    "uris",
    "json_paths",
    "markup",
)
"""The most used come first."""


def function(name: str) -> Function:
    tables = (import_module(f"{__name__}.{group}").TABLE for group in _GROUPS)
    found: Function = next(table[name] for table in tables if name in table)
    return found
