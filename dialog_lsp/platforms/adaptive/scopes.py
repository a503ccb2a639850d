"""The nine memory scopes, and the values that the runtime keeps in them."""

from __future__ import annotations

from dialog_lsp.model.memory import ANY, Member, Scope


def _plain(names: str) -> tuple[Member, ...]:
    return tuple(Member(name) for name in names.split())


_ACCOUNT = _plain("id name role aadObjectId")
_ACTIVITY = (
    Member("text", "What the user typed."),
    Member("value", "A card's submitted data, or an event's payload."),
    Member("channelData", "Whatever the channel adds."),
    Member("from", "The sender.", _ACCOUNT),
    Member("recipient", "The bot.", _ACCOUNT),
    Member("conversation", "The conversation.", (*_ACCOUNT, *_plain("isGroup conversationType tenantId"))),
    *_plain(
        "type id name timestamp localTimestamp localTimezone serviceUrl channelId callerId textFormat locale "
        "attachmentLayout membersAdded membersRemoved reactionsAdded reactionsRemoved topicName speak "
        "historyDisclosed inputHint summary suggestedActions attachments entities action replyToId label "
        "valueType relatesTo code expiration importance deliveryMode listenFor textHighlights semanticAction"
    ),
)
_RECOGNIZED = (
    Member("text", "The text that was recognized."),
    Member("alteredText", "The text after spelling correction."),
    Member("intent", "The name of the top intent."),
    Member("score", "The top intent's score, from 0 to 1."),
    Member("intents", "Each intent by name; `#Name` is short for one.", (Member(ANY, "", _plain("score")),)),
    Member("entities", "A list of values for each entity; `@@name` is the list and `@name` its first value."),
)
_EVENT = (
    Member("name", "The event's name."),
    Member("value", "The event's payload."),
    Member("bubble", "Whether parent dialogs see the event too."),
)
_TURN = (
    Member("activity", "The incoming activity.", _ACTIVITY),
    Member("recognized", "The recognizer's result for this turn.", _RECOGNIZED),
    Member("dialogEvent", "The event being handled.", _EVENT, closed=True),
    Member("lastResult", "The result of the dialog or action that ended last."),
    Member("activityProcessed", "Whether something has consumed the incoming activity."),
    Member("interrupted", "Whether a trigger has interrupted a question."),
    Member("unrecognizedText", "The parts of the text that no entity covers."),
    Member("recognizedEntities", "The entities that were assigned to properties."),
    Member("repeatedIds", "The dialogs that were repeated in this turn."),
    Member("locale", "The locale for this turn; write it to switch language."),
)
_LOOP = (
    Member("value", "The current item of a Foreach."),
    Member("index", "The position of the current item, from 0."),
    Member("page", "The current page of a ForeachPage."),
    Member("pageindex", "The position of the current page, from 0."),
)
_DIALOG = (
    Member(
        "foreach",
        "Where loops keep their variables unless told otherwise.",
        _LOOP,
        needs="a loop in this dialog that keeps its default names",
    ),
    Member("result", "What the dialog hands to its caller when it ends by itself."),
    Member("eventCounter", "How many events the dialog has handled."),
    Member("lastIntent", "The intent that was recognized last."),
    Member("lastEvent", "The entity event that was raised last."),
    Member("lastTriggerEvent", "The event that led to the last Ask."),
    Member("retries", "How often the last Ask has been repeated."),
    Member("expectedProperties", "The properties that the last Ask expects."),
    Member("requiredProperties", "The properties that the dialog's schema requires."),
    Member("defaultOperation", "The operation for entities that answer the last Ask."),
    *_plain("_adaptive _tracker"),
)
_THIS = (
    Member("value", "In an input, the value that was recognized."),
    Member("turnCount", "In an input, how often it has asked, from 1."),
    Member("options", "In an input, the options that it was started with."),
    *_plain("offset events suggestedQuestions cachedItems actionScopeState"),
)
_CONTEXT = (
    Member("stack", "The ids of the running dialogs, innermost first."),
    Member("activeDialog", "The id of the active dialog."),
    Member("parent", "The id of its parent."),
)
_REFUSED = "this write fails on .NET and is lost on Node.js"

SCOPES = (
    Scope(
        "user",
        "What the bot keeps about this user.",
        "stored for each user and channel",
        replaceable=False,
        own_keys=True,
    ),
    Scope(
        "conversation",
        "What the bot keeps about this conversation.",
        "stored for each conversation",
        replaceable=False,
        own_keys=True,
    ),
    Scope(
        "dialog",
        "The state of the enclosing dialog; `$name` is short for `dialog.name`.",
        "until the dialog ends",
        _DIALOG,
        per_dialog=True,
        own_keys=True,
    ),
    Scope(
        "turn",
        "Scratch values, and what the runtime knows of the incoming activity.",
        "one turn",
        _TURN,
        per_turn=True,
        own_keys=True,
    ),
    Scope("this", "The state of the running action.", "until the action ends", _THIS),
    Scope(
        "settings",
        "The host's configuration, such as appsettings.json.",
        "as long as the bot runs",
        read_only=_REFUSED,
    ),
    Scope(
        "class",
        "The running action's own properties; `%name` is short for `class.name`.",
        "while the action runs",
        read_only=_REFUSED,
    ),
    Scope(
        "dialogClass", "The enclosing dialog's own properties.", "while the dialog runs", read_only=_REFUSED
    ),
    Scope(
        "dialogContext",
        "The stack of running dialogs.",
        "computed at each read",
        _CONTEXT,
        closed=True,
        read_only="this write is lost",
    ),
)

SECRET_SETTINGS = frozenset(
    {"microsoftapppassword", "cosmosdb.authkey", "cosmosdbpartitionedstorage.authkey"}
    | {
        f"{store}.connectionstring"
        for store in ("blobstorage", "blobsstorage", "runtimesettings.features.blobtranscript")
    }
    | {
        f"{telemetry}.{secret}"
        for telemetry in ("applicationinsights", "runtimesettings.telemetry.options")
        for secret in ("connectionstring", "instrumentationkey")
    }
)
"""The runtime removes these from `settings`."""
