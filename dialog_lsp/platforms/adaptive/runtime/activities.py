"""Turns what a template gives into an activity."""

from __future__ import annotations

from dialog_lsp.model.turns import Json
from dialog_lsp.platforms.adaptive.runtime.dialects import Dialect
from dialog_lsp.platforms.adaptive.runtime.values import as_text

Activity = dict[str, Json]


def activity_from(result: Json, dialect: Dialect) -> Activity:
    if type(result) is not dict or "lgType" not in result:
        text = as_text(result, dialect).strip()
        return {"type": "message", "text": text, "speak": text} if text else {"type": "message"}
    if result["lgType"].lower() != "activity":
        return {"type": "message", "attachments": [{"content": result}]}
    return {"type": "message"} | {key: value for key, value in result.items() if key != "lgType"}


def button_labels(activity: Activity) -> list[str]:
    actions = (activity.get("suggestedActions") or {}).get("actions") or ()
    return [str(action.get("title") or action.get("value") or "") for action in actions]


def card_texts(value: Json) -> list[str]:
    """Every string in some attachments."""
    if isinstance(value, dict | list):
        return [
            text
            for inner in (value.values() if isinstance(value, dict) else value)
            for text in card_texts(inner)
        ]
    return [value] if isinstance(value, str) else []
