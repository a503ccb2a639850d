"""Turns what a template gives into an activity, and reads what a user would see in one."""

from __future__ import annotations

from collections.abc import Iterator

from dialog_lsp.model.turns import Json
from dialog_lsp.platforms.adaptive.runtime.cards import (
    as_list,
    attachment,
    button,
    fields_of,
    is_attachment,
    structure_type,
)
from dialog_lsp.platforms.adaptive.runtime.dialects import Dialect
from dialog_lsp.platforms.adaptive.runtime.values import as_text, descend

Activity = dict[str, Json]

_CARD_MESSAGE: Activity = {"type": "message", "attachmentLayout": "list", "inputHint": "acceptingInput"}
_SHOWN = frozenset(
    ("alttext", "alt", "key", "label", "name", "placeholder", "price", "quantity", "subtitle", "tax", "text",
     "title", "total", "value", "vat", "content", "url", "contenturl")
)  # fmt: skip


def activity_from(result: Json, dialect: Dialect) -> Activity:
    if is_attachment(result):
        return _CARD_MESSAGE | {"attachments": [attachment(result)]}
    if structure_type(result) != "activity":
        text = as_text(result, dialect).strip()
        return {"type": "message", "text": text, "speak": text} if text else {"type": "message"}
    activity: Activity = {"type": "message"}
    for key, value in fields_of(result).items():
        if key == "attachments":
            activity[key] = [attachment(each) for each in as_list(value) if type(each) is dict]
        elif key == "suggestedActions":
            activity[key] = {"actions": [button(each) for each in as_list(value)], "to": []}
        elif value is not None:
            activity[key] = as_text(value, dialect) if key in ("text", "speak") else value
    return activity


def button_labels(activity: Activity) -> list[str]:
    """Of the buttons on its cards, and then of its suggested actions."""
    buttons = [*_buttons(activity.get("attachments")), *_buttons(activity.get("suggestedActions"))]
    labels = [descend(each, ["title"]) or descend(each, ["value"]) for each in buttons]
    return [str(label) for label in labels if label]


def _buttons(value: Json) -> Iterator[Json]:
    for key, inner in _members(value):
        if key in ("buttons", "actions"):
            yield from as_list(inner)
        if key != "data":
            yield from _buttons(inner)


def card_texts(value: Json) -> list[str]:
    """The words and addresses in some attachments, without their markup and the data that they submit."""
    texts = []
    for key, inner in _members(value):
        if type(inner) in (str, int, float):
            texts += [str(inner)] if key in _SHOWN and inner != "" else []
        elif key != "data":
            texts += card_texts(inner)
    return texts


def _members(value: Json) -> list[tuple[str, Json]]:
    if type(value) is dict:
        return [(str(key).lower(), inner) for key, inner in value.items()]
    return [("", item) for item in value] if type(value) is list else []
