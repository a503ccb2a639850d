"""The variables in which a JAICP bot keeps its data."""

from dialog_lsp.model.memory import Memory, Scope

MEMORY = Memory(
    (
        Scope("$temp", "Data of the current request.", "one request"),
        Scope("$session", "Data of the conversation.", "one conversation"),
        Scope("$client", "Data of the user.", "all of a user's conversations"),
        Scope("$request", "The request: its text, event and channel.", "one request"),
        Scope("$response", "The replies that will be sent.", "one request"),
        Scope("$context", "The other variables, the current state and the match.", "one request"),
        Scope("$parseTree", "What each named pattern and entity matched.", "one request"),
        Scope("$entities", "The entities found in the request.", "one request"),
        Scope("$injector", "Settings from chatbot.yaml and the deployment.", "as long as the bot runs"),
        Scope(
            "$global", "Top-level names of scripts; writable only while loading.", "as long as the bot runs"
        ),
    ),
    ignore_case=False,
    default_scope="$session",
)
