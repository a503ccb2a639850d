"""What a dialog's JSON schema says about its properties, their entities and the operations on them."""

from __future__ import annotations

import json
import os
from typing import TYPE_CHECKING

from dialog_lsp.model.turns import Json
from dialog_lsp.platforms.adaptive.runtime.outcomes import Undecided
from dialog_lsp.platforms.adaptive.runtime.properties import Properties
from dialog_lsp.text.tree import plain

if TYPE_CHECKING:
    from dialog_lsp.platforms.adaptive.runtime.bot import LoadedBot


def table(value: Json) -> dict[str, Json]:
    return value if isinstance(value, dict) else {}


def _names(value: Json) -> list[str]:
    return [str(each) for each in value] if isinstance(value, list) else []


class Schema:
    def __init__(self, written: dict[str, Json]) -> None:
        properties = {name: table(each) for name, each in table(written.get("properties")).items()}
        self.entities = {
            name: _names(each.get("$entities") or table(each.get("items")).get("$entities"))
            for name, each in properties.items()
            if not name.startswith("$")
        }
        """For each property, the entities that can fill it, best first."""
        self.only_if_asked = {
            name: _names(each.get("$expectedOnly", written.get("$expectedOnly")))
            for name, each in properties.items()
        }
        self.lists = {name for name, each in properties.items() if each.get("type") == "array"}
        self.required = _names(written.get("required"))
        self.operations = _names(written.get("$operations"))
        self.need_a_value = _names(written.get("$requiresValue"))
        self._defaults = table(written.get("$defaultOperation"))

    def default_operation(self, property: str | None, entity: str, of_question: Json) -> str | None:
        own = table(self._defaults.get(property or "", self._defaults.get("")))
        for by_entity in (table(of_question), own) if property else ():
            if found := by_entity.get(entity, by_entity.get("")):
                return str(found)
        return None


def read_schema(dialog: Properties, bot: LoadedBot) -> Schema:
    node, files = dialog.node.members["schema"], bot.analysis.bot
    written = plain(node)
    if isinstance(written, str):
        folder = os.path.dirname(dialog.facts.path)
        paths = [path for path in files.paths if os.path.basename(path) in (written, f"{written}.dialog")]
        source = files.source(min(paths, key=lambda path: os.path.dirname(path) != folder)) if paths else None
        try:
            written = json.loads(source.text.lstrip("\ufeff")) if source else None
        except ValueError:
            written = None
    if not isinstance(written, dict) or any(
        "$ref" in table(each) for each in table(written.get("properties")).values()
    ):
        raise Undecided(
            f"the schema at {bot.where(dialog.facts, node)} is not among the bot's files as plain JSON "
            "without `$ref`; add it so, or write it in place"
        )
    return Schema(written)
