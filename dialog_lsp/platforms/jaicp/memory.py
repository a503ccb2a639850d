"""The variables in which a JAICP bot keeps its data, and what the runtime puts in them."""

from dialog_lsp.model.memory import ANY, Member, Memory, Scope

_REQUEST = "one request"
_DEPLOYMENT = "as long as the bot runs"

_IN_CONTEXT = (
    Scope(
        "$temp",
        "Data of the current request.",
        _REQUEST,
        (
            Member("targetState", "Set by a handler to choose the state, in place of matching."),
            Member(
                "transition",
                "The transition that was asked for.",
                (Member("state", "Its target."), Member("deferred", "Whether it is like `go`, not `go!`.")),
            ),
        ),
        per_turn=True,
        own_keys=True,
    ),
    Scope(
        "$session",
        "Data of the conversation.",
        "one conversation",
        (
            Member("contextPath", "The state from which the next request is matched."),
            Member("httpStatus", "The status of the last `HttpRequest` tag."),
            Member("httpResponse", "The body that the last `HttpRequest` tag received."),
        ),
        own_keys=True,
    ),
    Scope("$client", "Data of the user.", "all of a user's conversations", own_keys=True),
    Scope(
        "$request",
        "The request: its text, event and channel.",
        _REQUEST,
        (
            Member("query", "The user's text."),
            Member("event", "The name of the event, if the request is one."),
            Member("data", "What the channel sent with the request."),
            Member("rawRequest", "The request in the channel's own format."),
            Member("channelType", "The kind of channel, such as `telegram`."),
            Member("channelUserId", "The user's identifier in the channel."),
            Member("botId", "The bot's identifier."),
            Member("questionId", "The request's identifier."),
            Member("targetState", "The state to enter, in place of matching."),
        ),
    ),
    Scope(
        "$response",
        "The replies that will be sent.",
        _REQUEST,
        (
            Member("replies", "A list of objects with a `type`; absent until the first reply."),
            Member("answer", "The text of the replies."),
        ),
    ),
    Scope(
        "$parseTree",
        "What each named pattern and entity matched.",
        _REQUEST,
        (
            Member("tag", "The name or alias under which this part was matched."),
            Member("pattern", "The name of the pattern that matched."),
            Member("text", "The text that matched."),
            Member("words", "The words that matched."),
            Member("value", "What the converter or the `:value` mapping gave."),
            Member(ANY, "`Name` lists the matches of a pattern or alias; `_Name` is the value of the first."),
        ),
    ),
    Scope("$entities", "The entities found in the request.", _REQUEST),
    Scope("$injector", "Settings from chatbot.yaml and the deployment.", _DEPLOYMENT, own_keys=True),
)

IN_CONTEXT = {scope.name[1:]: scope for scope in _IN_CONTEXT}
"""The scopes that `$context` holds, by their key there."""

_CONTEXT = (
    *[Member(name, scope.summary, scope.members) for name, scope in IN_CONTEXT.items()],
    Member("currentState", "The path of the state that is running."),
    Member("contextPath", "The state from which the request was matched."),
    Member("contextHistory", "The latest contexts."),
    Member("sessionId", "The conversation's identifier."),
    Member("testContext", "Present only in a test."),
    Member("intent", "The intent that was recognised."),
    Member("nluResults", "What each kind of trigger matched, for a `selectNLUResult` handler."),
    Member("nBest", "The best matches of any kind."),
    Member("nBestPatterns", "The best matches among patterns."),
    Member("nBestIntents", "The best matches among intents."),
    Member("exception", "The error, in an error handler.", (Member("message", "What went wrong."),)),
)

MEMORY = Memory(
    (
        *_IN_CONTEXT,
        Scope("$context", "The other variables, the current state and the match.", _REQUEST, _CONTEXT),
        Scope("$global", "Top-level names of scripts; writable only while loading.", _DEPLOYMENT),
    ),
    ignore_case=False,
    default_scope="$session",
)
