"""Reads the export of a bot's intents and entities. It is made by hand, so it may be absent or stale."""

from __future__ import annotations

import json
import os
import re
from functools import lru_cache
from typing import NamedTuple

from dialog_lsp.analysis.bot import Bot
from dialog_lsp.text.source import Source

_FILES = ("nlu.json", "caila_import.json")


class Export(NamedTuple):
    intents: frozenset[str] = frozenset()
    names: frozenset[str] = frozenset()
    """Of slots, entities and aliases."""


def export_of(bot: Bot) -> Export:
    sources = [bot.source(os.path.join(bot.root, name)) for name in _FILES]
    exports = [_read(source) for source in sources if source]
    return Export(*[frozenset().union(*sets) for sets in zip(*exports, strict=True)])


@lru_cache(maxsize=16)
def _read(source: Source) -> Export:
    found: dict[str, set[str]] = {"path": set(), "name": set(re.findall(r"::\s*(\w+)", source.text))}

    def collect(members: dict[str, object]) -> None:
        for key, values in found.items():
            if isinstance(value := members.get(key), str):
                values.add(value)

    try:
        json.loads(source.text, object_hook=collect)
    except (ValueError, RecursionError):
        return Export()
    return Export(frozenset(found["path"]), frozenset(found["name"]))
