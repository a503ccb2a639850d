"""The activity that each input of a script sends."""

from __future__ import annotations

from collections.abc import Callable

from dialog_lsp.model.turns import Json
from dialog_lsp.platforms.adaptive.runtime.activities import Activity
from dialog_lsp.platforms.adaptive.runtime.exchange import new_activity
from dialog_lsp.platforms.adaptive.runtime.outcomes import BotError

_SET_BY_CHANNEL = ("channelId", "serviceUrl", "conversation", "recipient", "locale")


def _required(action: dict[str, Json], name: str, type: type) -> Json:
    if not action.get(name) or not isinstance(action[name], type):
        raise BotError(f"`{action['$kind']}` needs `{name}`")
    return action[name]


def _says(action: dict[str, Json]) -> Activity:
    locale = {"locale": action["locale"]} if action.get("locale") else {}
    return {"text": str(_required(action, "text", object))} | locale


def _written(action: dict[str, Json]) -> Activity:
    activity = _required(action, "activity", dict)
    return {key: value for key, value in activity.items() if key not in _SET_BY_CHANNEL}


def _members(action: dict[str, Json]) -> Activity:
    return {"type": "conversationUpdate"} | {
        name: [{"id": member, "name": member, "role": "user"} for member in action[name]]
        for name in ("membersAdded", "membersRemoved")
        if type(action.get(name)) is list
    }


def _event(action: dict[str, Json]) -> Activity:
    return {"type": "event", "name": _required(action, "name", str), "value": action.get("value")}


INPUTS: dict[str, Callable[[dict[str, Json]], Activity]] = {
    "UserSays": _says,
    "UserActivity": _written,
    "UserConversationUpdate": _members,
    "UserTyping": lambda action: {"type": "typing"},
    "CustomEvent": _event,
}


def activity_of(kind: str, action: dict[str, Json], locale: str, name: str) -> Activity:
    """The conversation is named after the script."""
    activity = new_activity("message", locale) | INPUTS[kind](action)
    activity["conversation"] |= {"id": name, "name": name}
    if user := action.get("user"):
        activity["from"] = {"id": user, "name": user, "role": "user"}
    return activity
