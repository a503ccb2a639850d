"""Runs a bot's regular expressions, in the syntax of its runtime, and the recognizers made of them."""

from __future__ import annotations

import re
from collections.abc import Sequence
from functools import lru_cache

import regex

from dialog_lsp.platforms.adaptive.runtime.activities import Activity
from dialog_lsp.platforms.adaptive.runtime.dialects import Dialect
from dialog_lsp.platforms.adaptive.runtime.outcomes import BotError, Undecided
from dialog_lsp.platforms.adaptive.runtime.properties import Properties
from dialog_lsp.platforms.adaptive.runtime.recognizers.results import (
    NONE,
    Found,
    Recognizer,
    Result,
    merged,
    result,
    text_of,
)
from dialog_lsp.platforms.adaptive.runtime.scope import Scope
from dialog_lsp.platforms.adaptive.syntax.regexes import TOKEN, scan_regex

SECONDS = 1
MAX_REPEATS = 100_000
"""The library unrolls counted repeats when it compiles them, and has no time limit for that."""

_WORD = "A-Za-z0-9_"
_SPELLINGS = {"\\z": r"\Z", "\\Z": r"(?=\n?\Z)", "\\k": r"\g", "[^]": r"[\s\S]", "[]": "(?!)"}
_ASCII_SPELLINGS = {
    "\\w": f"[{_WORD}]",
    "\\W": f"[^{_WORD}]",
    "\\d": "[0-9]",
    "\\b": f"(?:(?<=[{_WORD}])(?![{_WORD}])|(?<![{_WORD}])(?=[{_WORD}]))",
}
_COUNT = re.compile(r"\{(\d{1,9})(?:,\d*)?\}")


def _respelt(pattern: str, has_ascii_words: bool) -> str:
    parts = [""]
    repeats = [1]
    """For each open group, the most that anything in it is repeated."""
    last = 1
    for token in TOKEN.finditer(pattern):
        text, count = token[0], _COUNT.match(pattern, token.start())
        last = last * int(count[1]) if count else repeats.pop() if text == ")" and repeats[1:] else 1
        repeats[-1] = max(repeats[-1], last)
        repeats += [1] if token["open"] else []
        if last > MAX_REPEATS:
            raise regex.error("it repeats too much")
        if token["name"]:
            text = f"(?P<{token['name']}>"
        elif text == "{" and not count and parts[-1] not in ("\\p", "\\P"):
            text = r"\{"
        elif token["set"] and "-[" in text and pattern.startswith("]", token.end()):
            raise regex.error("it subtracts one set of characters from another")
        elif has_ascii_words and token["set"]:
            text = re.sub(r"\\.", lambda escape: _WORD if escape[0] == "\\w" else escape[0], text)
        elif has_ascii_words:
            text = _ASCII_SPELLINGS.get(text, text)
        parts.append(_SPELLINGS.get(text, text))
    return "".join(parts)


@lru_cache(maxsize=2048)
def _compiled(pattern: str, has_ascii_words: bool) -> regex.Pattern[str]:
    if fault := scan_regex(pattern)[1]:
        raise BotError(f"`{pattern}` is not a regular expression: {fault.message}")
    try:
        return regex.compile(_respelt(pattern, has_ascii_words), regex.IGNORECASE)
    except (regex.error, OverflowError, ValueError) as error:
        raise Undecided(f"the pattern `{pattern}` cannot be run locally ({error}); simplify it") from None


def matches(pattern: str, text: str, *, has_ascii_words: bool = False) -> list[regex.Match[str]]:
    try:
        return list(_compiled(pattern, has_ascii_words).finditer(text, timeout=SECONDS))
    except TimeoutError:
        raise Undecided(f"the pattern `{pattern}` takes over {SECONDS} s on this text; simplify it") from None


def _groups(match: regex.Match[str], dialect: Dialect) -> list[Found]:
    groups = [(name, value) for name, value in match.groupdict().items() if value is not None]
    if dialect.locates_groups:
        return [Found(name, *match.span(name), value) for name, value in groups if len(name) > 1]
    return [Found(name, match.start(), match.start() + len(value), value) for name, value in groups]


def regex_recognizer(properties: Properties, entities: Sequence[Recognizer]) -> Recognizer:
    patterns = [
        (each.text("intent").removeprefix("#").replace(" ", "_"), each.text("pattern"))
        for each in properties.records("intents")
        if each.text("intent")
    ]

    def recognize(activity: Activity, scope: Scope) -> Result:
        text, dialect = text_of(activity), scope.dialect
        if not text:
            return result(text)
        intents: Result = {}
        groups: list[Found] = []
        for intent, pattern in patterns:
            for match in matches(pattern, text, has_ascii_words=dialect.has_ascii_words):
                intents.setdefault(intent, {"score": 1, "pattern": pattern})
                groups += _groups(match, dialect)
        own = result(text, NONE, groups) | ({"intents": intents} if intents else {})
        return merged(text, [own, *[each(activity, scope) for each in entities]]) if entities else own

    return recognize


def regex_entity_recognizer(properties: Properties) -> Recognizer:
    name, pattern = properties.text("name"), properties.text("pattern")

    def recognize(activity: Activity, scope: Scope) -> Result:
        text = text_of(activity)
        found = matches(pattern, text, has_ascii_words=scope.dialect.has_ascii_words) if text else []
        return result(text, None, [Found(name, *match.span(), match[0]) for match in found])

    return recognize
