"""JAICP's vocabulary, as the editor shows it."""

from __future__ import annotations

from dialog_lsp.analysis.assistant import Word
from dialog_lsp.platforms.jaicp.javascript.functions import FUNCTIONS, SERVICES
from dialog_lsp.platforms.jaicp.syntax.patterns import BUILT_IN, CALLS
from dialog_lsp.platforms.jaicp.syntax.tags import PARAMETERS, TAGS, Tag
from dialog_lsp.platforms.jaicp.syntax.tree import Node

EVENTS = [
    Word(name, "value", summary)
    for name, summary in {
        "noMatch": "No other trigger fits the request.",
        "match": "Some trigger fits the request.",
        "lengthLimit": "The request is longer than `nlp.lengthLimit` allows.",
        "timeLimit": "Matching took longer than `nlp.timeLimit` allows.",
        "nluSystemLimit": "The request is longer than the platform allows.",
        "fileEvent": "The user sent a file.",
        "fileTooBigEvent": "The user sent a file that is too large.",
        "speechNotRecognized": "The caller was silent, or was not understood.",
        "hangup": "The caller hung up.",
        "botHangup": "The bot hung up.",
        "livechatFinished": "The agent closed the chat.",
        "noLivechatOperatorsOnline": "No agent could take the chat.",
        "telegramCallbackQuery": "The user pressed an inline button in Telegram.",
        "telegramSendContact": "The user shared a contact in Telegram.",
    }.items()
]

PATTERN_ELEMENTS = [
    *[Word(name, "keyword", summary) for name, summary in BUILT_IN.items()],
    *[Word(name, "keyword", summary, suffix="<") for name, summary in CALLS.items()],
]

JAVASCRIPT = {
    **{name: Word(name, "type", summary) for name, summary in SERVICES.items()},
    **{name: Word(name, "function", each.summary, each.parameters) for name, each in FUNCTIONS.items()},
}

_TOP = ("theme", "require", "patterns", "init")
_IN_THEME = ("state", "init")


def members(service: str) -> list[Word]:
    """The methods of a service; of "", the services and the global functions."""
    parted = [(name.rpartition("."), word) for name, word in JAVASCRIPT.items()]
    return [word._replace(name=name) for (owner, _, name), word in parted if owner == service]


def tag(known: Tag) -> Word:
    return Word(known.name, "keyword", known.summary, suffix=": ")


def parameter(name: str) -> Word:
    return Word(name, "property", PARAMETERS.get(name, ""), suffix=" = ")


def parameters(node: Node) -> list[Word]:
    return [parameter(name) for name in node.tag.parameters if name not in node.parameters]


def tags(parent: Node | None, before: Node | None) -> list[Word]:
    """The tags that fit in a parent, after a sibling."""
    if parent is None or parent.name == "theme":
        return [tag(TAGS[name]) for name in (_IN_THEME if parent else _TOP)]
    if parent.name == "patterns":
        return []
    roles = ("reaction", "action", "trigger") if parent.name == "state" else ("reaction", "action")
    after_if = before is not None and before.name in ("if", "elseif")
    return [
        tag(known)
        for name, known in TAGS.items()
        if (known.role in roles or name == parent.name == "state")
        and (after_if or name not in ("else", "elseif"))
    ]
