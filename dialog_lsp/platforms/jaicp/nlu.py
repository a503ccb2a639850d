"""Reads the export of a bot's intents and entities. It is made by hand, so it may be absent or stale."""

from __future__ import annotations

import json
import os
import re
from collections.abc import Mapping, Sequence
from functools import lru_cache
from types import MappingProxyType
from typing import Any, NamedTuple

from dialog_lsp.analysis.bot import Bot
from dialog_lsp.platforms.jaicp import paths
from dialog_lsp.text.source import Source

FILES = ("nlu.json", "caila_import.json")

_Object = dict[str, Any]


class Slot(NamedTuple):
    name: str
    entity: str
    required: bool
    array: bool
    prompts: Sequence[str]


class Intent(NamedTuple):
    path: str
    enabled: bool = True
    phrases: Sequence[str] = ()
    patterns: Sequence[str] = ()
    slots: Sequence[Slot] = ()
    answer: str | None = None
    priority: int = 0
    needs: Sequence[str] = ()
    """Entities of its classification rules, of which a request must hold one."""
    shuns: Sequence[str] = ()
    """Those of which it must hold none."""


class Record(NamedTuple):
    is_pattern: bool
    rules: Sequence[str]
    value: str


class Entity(NamedTuple):
    name: str
    inflects: bool
    records: Sequence[Record]


class Export(NamedTuple):
    intents: Mapping[str, Intent] = MappingProxyType({})
    entities: Mapping[str, Entity] = MappingProxyType({})
    names: frozenset[str] = frozenset()
    """Of slots, entities and aliases."""
    disabled: frozenset[str] = frozenset()
    """Entities that are switched off, the platform's among them."""
    language: str = ""
    timezone: str = ""
    found: bool = False


def export_of(bot: Bot) -> Export:
    """Where the two files disagree, `nlu.json`, the newer format, holds."""
    merged = Export()
    for name in FILES:
        if (source := bot.source(os.path.join(bot.root, name))) and (export := _read(source)).found:
            merged = Export(
                {**export.intents, **merged.intents},
                {**export.entities, **merged.entities},
                export.names | merged.names,
                merged.disabled if merged.found else export.disabled,
                merged.language or export.language,
                merged.timezone or export.timezone,
                found=True,
            )
    return merged


@lru_cache(maxsize=16)
def _read(source: Source) -> Export:
    try:
        root = json.loads(source.text)
    except (ValueError, RecursionError):
        return Export()
    if not isinstance(root, dict):
        return Export()
    answers = {
        _text(item, "intentPath"): "\n".join(filter(None, (_text(r, "text") for r in _list(item, "replies"))))
        for item in _list(root, "faq")
    }
    intents = [_intent(item, answers) for item in _list(root, "intents") if _text(item, "path")]
    entities = [_entity(item) for item in _list(root, "entities")]
    heads = [*[_object(item, "entity") for item in _list(root, "entities")], *_list(root, "systemEntities")]
    names = {
        *re.findall(r"::\s*(\w+)", source.text),
        *[entity.name for entity in entities],
        *[slot.name for intent in intents for slot in intent.slots],
    }
    settings = _object(root, "settings")
    return Export(
        {intent.path: intent for intent in intents},
        {entity.name: entity for entity in entities},
        frozenset(names),
        frozenset(_text(head, "name") for head in heads if head.get("enabled") is False),
        _text(settings, "language"),
        _text(settings, "timezone"),
        found=True,
    )


def _intent(item: _Object, answers: dict[str, str]) -> Intent:
    def ruled(predicate: str) -> list[str]:
        rules = _list(_object(item, "classificationRules"), "refs")
        return [_text(rule, "entityName") for rule in rules if rule.get("predicate") == predicate]

    slots = [
        Slot(
            _text(slot, "name"),
            _text(slot, "entity"),
            slot.get("required") is True,
            slot.get("array") is True,
            _list(slot, "prompts", str),
        )
        for slot in _list(item, "slots")
    ]
    return Intent(
        paths.resolve("/", item["path"]),
        item.get("enabled") is not False,
        [_text(phrase, "text") for phrase in _list(item, "phrases")],
        [pattern for pattern in _list(item, "patterns", str) if pattern.strip()],
        slots,
        _text(item, "answer") or answers.get(item["path"]),
        priority if isinstance(priority := item.get("priority"), int) else 0,
        ruled("CONTAINS"),
        ruled("CONTAINS_NOT"),
    )


def _entity(item: _Object) -> Entity:
    head = _object(item, "entity")
    records = [
        Record(record.get("type") == "pattern", _list(record, "rule", str), _text(record, "value"))
        for record in _list(item, "records")
    ]
    return Entity(_text(head, "name"), head.get("noMorph") is not True, records)


def _text(item: _Object, key: str) -> str:
    return value if isinstance(value := item.get(key), str) else ""


def _object(item: _Object, key: str) -> _Object:
    return value if isinstance(value := item.get(key), dict) else {}


def _list(item: _Object, key: str, of: type = dict) -> list[Any]:
    value = item.get(key)
    return [each for each in value if isinstance(each, of)] if isinstance(value, list) else []
