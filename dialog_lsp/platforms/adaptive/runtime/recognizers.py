"""Turns a message into intents and entities."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING

from dialog_lsp.model.turns import Json
from dialog_lsp.platforms.adaptive.runtime.activities import Activity
from dialog_lsp.platforms.adaptive.runtime.outcomes import Undecided
from dialog_lsp.platforms.adaptive.runtime.properties import Properties
from dialog_lsp.platforms.adaptive.runtime.scope import Scope

if TYPE_CHECKING:
    from dialog_lsp.platforms.adaptive.runtime.bot import LoadedBot

Recognizer = Callable[[Activity, Scope], dict[str, Json]]
"""Gives `turn.recognized`: `text`, `entities`, and `intents` with the top intent alone."""


def dialog_recognizer(dialog: Properties, bot: LoadedBot) -> Recognizer | None:
    import regex

    nodes = [node for node in dialog.nodes("recognizer") if getattr(node, "text", True)]
    if not nodes:
        return None
    properties = bot.component(nodes[0], dialog.facts)
    if properties.kind != "Microsoft.RegexRecognizer":
        raise Undecided(f"`{properties.kind}` is not run locally")
    patterns = [
        (each.text("intent"), regex.compile(each.text("pattern"), regex.I))
        for each in properties.records("intents")
    ]

    def recognize(activity: Activity, scope: Scope) -> dict[str, Json]:
        text = activity.get("text") or ""
        for intent, pattern in patterns:
            if found := list(pattern.finditer(text, timeout=1)):
                entities: dict[str, Json] = {}
                for match in found:
                    for name, value in match.groupdict().items():
                        if value:
                            entities.setdefault(name, []).append(value)
                return {"text": text, "intents": {intent: {"score": 1}}, "entities": entities}
        return {"text": text, "intents": {"None": {"score": 1}}, "entities": {}}

    return recognize
