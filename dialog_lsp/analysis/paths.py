"""A set of memory paths that answers questions about prefixes."""

from __future__ import annotations

from collections.abc import Iterable, Sequence

from dialog_lsp.model.memory import COMPUTED


class PathIndex:
    __slots__ = ("children", "ends_here")

    def __init__(self, keys: Iterable[Sequence[str]] = ()) -> None:
        self.children: dict[str, PathIndex] = {}
        self.ends_here = False
        self.update(keys)

    def update(self, keys: Iterable[Sequence[str]]) -> None:
        for key in keys:
            node = self
            for name in key:
                node = node.children.get(name) or node.children.setdefault(name, PathIndex())
            node.ends_here = True

    def reaches(self, key: Sequence[str]) -> bool:
        """Whether some path is `key` or lies under it. A computed segment may be any name."""
        nodes = [self]
        for name in key:
            nodes = [
                child for node in nodes for step in (name, COMPUTED) if (child := node.children.get(step))
            ]
        return bool(nodes)
