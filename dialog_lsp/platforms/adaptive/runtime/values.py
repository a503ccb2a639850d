"""Values in memory: plain JSON, whose keys are looked up without regard to case."""

from __future__ import annotations

import json
from collections.abc import Sequence

from dialog_lsp.model.turns import Json
from dialog_lsp.platforms.adaptive.runtime.dialects import Dialect
from dialog_lsp.platforms.adaptive.runtime.outcomes import BotError

Key = str | int | None
"""None stands for the first value of an entity, as in `@city`."""

MAX_INDEX = 1_000_000


def own_key(value: dict[str, Json], name: str) -> str:
    """How an object spells a key; as given, if it lacks it."""
    if name not in value:
        lower = name.lower()
        for key in value:
            if key.lower() == lower:
                return key
    return name


def descend(value: Json, keys: Sequence[Key]) -> Json:
    for key in keys:
        if type(value) is dict:
            value = (
                value.get(own_key(value, key))
                if isinstance(key, str)
                else value
                if key is None
                else value.get(str(key))
            )
        elif type(value) is not list:
            if key is not None:
                return None
        elif key is None:
            value = value[0] if value else None
            if type(value) is list:
                value = value[0] if value else None
        else:
            value = value[key] if isinstance(key, int) and 0 <= key < len(value) else None
    return value


def assign(holder: Json, keys: Sequence[Key], value: Json) -> None:
    """Missing parents are created."""
    for at, key in enumerate(keys):
        is_last = at + 1 == len(keys)
        slot: str | int
        if type(holder) is dict:
            slot = own_key(holder, str(key))
            present = holder.get(slot)
        elif type(holder) is list and not isinstance(key, str) and 0 <= (index := key or 0) <= MAX_INDEX:
            holder += [None] * (index + 1 - len(holder))
            slot, present = index, holder[index]
        else:
            raise BotError(f"`{key}` cannot be written, as what should hold it is not an object")
        if is_last or present is None:
            present = holder[slot] = value if is_last else {} if isinstance(keys[at + 1], str) else []
        holder = present


def remove(holder: Json, keys: Sequence[Key]) -> None:
    parent, key = descend(holder, keys[:-1]), keys[-1]
    if type(parent) is dict:
        parent.pop(own_key(parent, str(key)), None)
    elif type(parent) is list and isinstance(key, int) and 0 <= key < len(parent):
        del parent[key]


def copied(value: Json) -> Json:
    if type(value) is dict:
        return {key: copied(inner) for key, inner in value.items()}
    return [copied(item) for item in value] if type(value) is list else value


def is_number(value: Json) -> bool:
    return type(value) in (int, float)


def are_equal(left: Json, right: Json) -> bool:
    if type(left) is list and type(right) is list:
        return len(left) == len(right) and all(map(are_equal, left, right))
    if type(left) is dict and type(right) is dict:
        return left.keys() == right.keys() and all(are_equal(left[key], right[key]) for key in left)
    if is_number(left) and is_number(right):
        return bool(abs(left - right) < 1e-8)
    return type(left) is type(right) and bool(left == right)


def as_text(value: Json, dialect: Dialect) -> str:
    if type(value) is str:
        return value
    if value is None or type(value) is bool:
        return "" if value is None else dialect.booleans[value]
    if is_number(value):
        return str(int(value)) if abs(value) < 1e21 and value == int(value) else repr(value)
    return json.dumps(value, ensure_ascii=False, separators=(",", ":"), default=str)
