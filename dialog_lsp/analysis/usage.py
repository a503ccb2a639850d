"""Every use of memory in a bot, by scope and first key."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

from dialog_lsp.model.facts import Access, Facts
from dialog_lsp.model.memory import COMPUTED, Memory

WHOLE = ""
"""The first key of a path that is only a scope."""


class KeyUse(NamedTuple):
    key: tuple[str, ...]
    access: Access
    facts: Facts


ByKey = dict[str, list[KeyUse]]


def uses_in_file(facts: Facts, memory: Memory) -> dict[str, ByKey]:
    """Kept with the facts, so that an edit costs only its own file."""
    return facts.kept(_folded if memory.fold is str.lower else _exact)


def _exact(facts: Facts, fold: Callable[[str], str] = str) -> dict[str, ByKey]:
    scopes: dict[str, ByKey] = {}
    for access in facts.accesses:
        key = tuple([fold(segment.name) for segment in access.path])
        first = key[1] if len(key) > 1 else WHOLE
        scopes.setdefault(key[0], {}).setdefault(first, []).append(KeyUse(key, access, facts))
    return scopes


def _folded(facts: Facts) -> dict[str, ByKey]:
    return _exact(facts, str.lower)


def overlap(first: Sequence[str], second: Sequence[str]) -> bool:
    """Whether one path may be the other, or lie under it."""
    return all(a == b or COMPUTED in (a, b) for a, b in zip(first, second, strict=False))


class Usage:
    def __init__(self, files: Iterable[Facts], memory: Memory, provided: Iterable[str]) -> None:
        self._files = [uses_in_file(facts, memory) for facts in files if facts.accesses]
        self._scopes: dict[str, ByKey] = {}
        self.provided = [tuple(memory.fold(path).split(".")) for path in provided]
        """The paths that the user says the host's code writes."""

    def roots(self) -> set[str]:
        """The first segments in use, scopes or not."""
        return {root for file in self._files for root in file}

    def keys(self, scope: str) -> ByKey:
        if scope not in self._scopes:
            merged = self._scopes[scope] = {}
            for file in self._files:
                for first, uses in file.get(scope, {}).items():
                    merged[first] = merged[first] + uses if first in merged else uses
        return self._scopes[scope]

    def under(self, key: Sequence[str]) -> list[KeyUse]:
        """The uses of a path that has at least one key, and of all under it."""
        key = tuple(key)
        return [use for use in self.keys(key[0]).get(key[1], ()) if use.key[: len(key)] == key]

    def is_written(self, key: Sequence[str]) -> bool:
        """Whether the path, or something under it, is written."""
        is_provided = any(len(path) >= len(key) and overlap(path, key) for path in self.provided)
        return is_provided or any(use.access.mode == "write" for use in self.under(key))

    def is_read(self, key: Sequence[str]) -> bool:
        return any(use.access.mode == "read" for use in self.under(key))
