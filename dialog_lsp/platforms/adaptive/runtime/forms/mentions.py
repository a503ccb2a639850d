"""Flattens recognized entities, which may be nested in an operation and a property, into mentions."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, replace

from dialog_lsp.model.turns import Json
from dialog_lsp.platforms.adaptive.runtime.forms.schema import Schema, table

UTTERANCE = "utterance"
"""The entity that stands for the whole text."""


@dataclass(eq=False)
class Mention:
    turn: int
    name: str = ""
    value: Json = None
    operation: str | None = None
    property: str | None = None
    root: str = ""
    """The outermost entity around it, whose place and text it shares."""
    start: int = 0
    end: int = 0
    text: str = ""

    def overlaps(self, other: Mention) -> bool:
        return self.start <= other.end and other.start <= self.end

    def covers(self, other: Mention) -> bool:
        return self.start <= other.start and other.end <= self.end and self.length() > other.length()

    def length(self) -> int:
        return self.end - self.start

    def shown(self) -> dict[str, Json]:
        return {
            name: getattr(self, name)
            for name in ("name", "value", "operation", "property", "start", "end", "text")
        }


def mentions(entities: Json, text: str, turn: int, schema: Schema) -> list[Mention]:
    """Without those that lie within a longer one of the same name."""
    found = list(_within(table(entities), Mention(turn), schema))
    kept = [
        each for each in found if not any(other.name == each.name and other.covers(each) for other in found)
    ]
    return [*kept, Mention(turn, UTTERANCE, text, end=len(text), text=text)]


def _within(entities: dict[str, Json], outer: Mention, schema: Schema) -> Iterator[Mention]:
    for name, values in entities.items():
        places = table(entities.get("$instance")).get(name)
        if not isinstance(values, list) or not isinstance(places, list):
            continue
        for at, (value, place) in enumerate(zip(values, map(table, places), strict=False)):
            here = outer
            if not outer.root:
                start, end = (
                    n if type(n := place.get(key)) is int else 0 for key in ("startIndex", "endIndex")
                )
                here = replace(outer, root=f"{name}{at}", start=start, end=end, text=place.get("text", ""))
            if name in schema.operations:
                here = replace(here, name=name, operation=name)
            elif (property := name.removesuffix("Property")) in schema.entities:
                here = replace(here, name=property, property=property)
            else:
                yield replace(here, name=name, value=value)
                continue
            if table(value):
                yield from _within(value, here, schema)
            elif value == {} or name in schema.operations:
                yield here


def unrecognized(text: str, used: list[Mention]) -> list[str]:
    parts, at = [], 0
    for mention in sorted(used, key=lambda each: each.start):
        parts += [text[at : mention.start].strip()] if mention.start > at else []
        at = max(at, mention.end)
    return parts + ([text[at:]] if at < len(text) else [])
