"""The tags of an XML test, and the titles of its cases, which are found even in a file that is ill formed."""

from __future__ import annotations

from dialog_lsp.model.cases import Title
from dialog_lsp.platforms.jaicp.syntax import xml
from dialog_lsp.text.source import Source

INPUTS = ("q", "event", "request", "timeout")
SET_UP = ("mockData", "mockService", "random", "dateTime", "requestData", "rawRequest", "context", "state")
CHECKS = {
    "a": ("state", "class"),
    "responseData": ("field",),
    "timeoutReply": ("targetState", "interval"),
    "newSession": ("message",),
    "mail": ("recipient", "subject", "body"),
}
"""Each with its attributes."""

_LONGEST_NAME = 80


def read_titles(source: Source) -> list[Title]:
    """A case with no `id` goes by its first request, which outlasts edits as a number would not."""
    from html import unescape

    found: list[Title] = []
    for element in xml.elements(source.text, ("test-case", "q", "event")):
        if element.name == "test-case":
            given = dict(element.attributes()).get("id")
            found.append(
                Title(given.text.strip() if given else "", source.position(element.name_span[0])[0] + 1)
            )
        elif found and not found[-1].name and (body := element.body()):
            found[-1] = found[-1]._replace(name=" ".join(body.text.split())[:_LONGEST_NAME])
    titles: dict[str, Title] = {}
    repeats: dict[str, int] = {}
    for title in found:
        name = plain = unescape(title.name) or "(unnamed)"
        while name in titles:
            repeats[plain] = repeats.get(plain, 1) + 1
            name = f"{plain} ({repeats[plain]})"
        titles[name] = title._replace(name=name)
    return list(titles.values())
