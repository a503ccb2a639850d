"""The built-in functions. Each takes the scope and its evaluated arguments; a group loads on first use."""

from __future__ import annotations

from collections.abc import Callable
from importlib import import_module

from dialog_lsp.model.turns import Json
from dialog_lsp.platforms.adaptive.runtime.outcomes import Undecided

Function = Callable[..., Json]

_GROUPS = ("logic", "maths", "texts", "lists", "conversions", "objects", "patterns")


def function(name: str) -> Function:
    for group in _GROUPS:
        table: dict[str, Function] = import_module(f"{__name__}.{group}").TABLE
        if name in table:
            return table[name]

    def missing(*arguments: Json) -> Json:
        raise Undecided(f"the function `{name}` is not run locally")

    return missing
