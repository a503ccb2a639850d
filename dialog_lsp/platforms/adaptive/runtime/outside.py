"""Actions that reach web services, the channel, skills and custom code. Mocks answer them."""

from __future__ import annotations

import json
from http import HTTPStatus
from typing import TYPE_CHECKING

from dialog_lsp.model.turns import Json
from dialog_lsp.platforms.adaptive.runtime.actions import does, required, store
from dialog_lsp.platforms.adaptive.runtime.outcomes import BotError
from dialog_lsp.platforms.adaptive.runtime.properties import Properties, compile_property
from dialog_lsp.platforms.adaptive.runtime.scope import Scope
from dialog_lsp.platforms.adaptive.runtime.steps import Body
from dialog_lsp.platforms.adaptive.runtime.values import as_text, copied

if TYPE_CHECKING:
    from dialog_lsp.platforms.adaptive.runtime.bot import LoadedBot


def mocked(properties: Properties, bot: LoadedBot) -> Body:
    """An action whose code we do not have does what its mock says."""
    targets = [
        compile_property(node, "string")
        for name in ("resultProperty", "property")
        for node in properties.nodes(name)
    ]

    def body(scope: Scope) -> Json:
        mock = scope.conversation.world.action(properties.kind)
        if properties.kind == "Microsoft.BeginSkill":
            scope.conversation.assume("the skill ends in the turn that starts it")
        for path, value in mock.memory.items():
            scope.set(path, value)
        for text in mock.replies:
            scope.conversation.send({"text": text})
        if targets and mock.body is not None and (path := targets[0](scope)):
            scope.set(path, mock.body)
        return copied(mock.body)

    return body


@does("HttpRequest")
def _http(properties: Properties, scope: Scope) -> Json:
    conversation, content = scope.conversation, properties.get("body", scope)
    headers = {"Content-Type": properties.get("contentType", scope) or "application/json"}
    headers |= {
        name: as_text(value, scope.dialect) for name, value in properties.get("headers", scope, {}).items()
    }
    body = None if content is None else as_text(content, scope.dialect)
    answer = conversation.world.http(
        properties.text("method") or "GET", required(properties, "url", scope), headers, body
    )
    if answer.status < 0:
        raise BotError("the HTTP request got no answer")
    reason = next((status.phrase for status in HTTPStatus if status == answer.status), "")
    result: dict[str, Json] = {
        "statusCode": answer.status,
        "reasonPhrase": reason,
        "headers": dict(answer.headers),
    }
    kind = properties.get("responseType", scope, "json")
    if kind != "none":
        result["content"] = _parsed(answer.body) if kind != "binary" else answer.body
    if kind in ("activity", "activities"):
        for activity in result["content"] if type(result["content"]) is list else [result["content"]]:
            if type(activity) is not dict:
                raise BotError("the answer to the HTTP request is not an activity")
            conversation.send(activity)
    return store(properties, "resultProperty", scope, result)


def _parsed(body: Json) -> Json:
    try:
        return json.loads(body) if type(body) is str else copied(body)
    except ValueError:
        return body
