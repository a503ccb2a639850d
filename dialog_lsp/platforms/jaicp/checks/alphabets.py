"""Finds words with a letter that looks right but is from the other alphabet."""

from __future__ import annotations

import re
from collections.abc import Iterator

from dialog_lsp.language.spelling import describe_character, did_you_mean, latinised
from dialog_lsp.model.findings import Finding, Rule
from dialog_lsp.platforms.jaicp.checks.writing import script
from dialog_lsp.platforms.jaicp.facts import ScriptFacts
from dialog_lsp.platforms.jaicp.syntax.patterns import words_in
from dialog_lsp.platforms.jaicp.syntax.tree import Text
from dialog_lsp.text.source import Edit

MIXED_ALPHABETS = Rule(
    "mixed-alphabets",
    "warning",
    "A state name or a pattern word with a look-alike letter from another alphabet.",
    """Nobody types it that way, so the word matches no request, and a path that is typed by hand misses the
    state. A pattern that also has the word spelt properly is taken to be catching a typo on purpose.""",
    bad=script("""
        state: \u0421atchAll
            event!: noMatch
    """),
    good=script("""
        state: CatchAll
            event!: noMatch
    """),
)
RULES = (MIXED_ALPHABETS,)

_SEAM = re.compile("[A-Za-z][\u0400-\u045f]|[\u0400-\u045f][A-Za-z]")
_WORD = re.compile("[A-Za-z\u0400-\u045f]+")
_TO_CYRILLIC = {
    ord(latinised(chr(code))): code for code in range(0x400, 0x460) if latinised(chr(code)).isascii()
}


def check(facts: ScriptFacts) -> Iterator[Finding]:
    for node in facts.nodes:
        value = node.value
        if node.name in ("state", "theme") and _SEAM.search(value.text):
            for word, proper in _mixed(value):
                yield MIXED_ALPHABETS.at(word.span, _message(word.text, proper), f"rename it to `{proper}`")
        elif node.tag.form == "pattern" and _SEAM.search(value.text):
            yield from _in_pattern(value)


def _in_pattern(pattern: Text) -> Iterator[Finding]:
    words = set(_WORD.findall(pattern.text))
    for span in words_in(pattern.text):
        if _SEAM.search(pattern.text, *span):
            for word, proper in _mixed(pattern.cut(*span)):
                if proper not in words:
                    edit = Edit(*word.span, proper)
                    yield MIXED_ALPHABETS.at(
                        word.span, _message(word.text, proper), did_you_mean(proper), edit
                    )


def _mixed(text: Text) -> Iterator[tuple[Text, str]]:
    """Each such word, with its spelling in one alphabet."""
    for found in _WORD.finditer(text.text):
        word = found[0]
        # Of two letters, neither is the odd one.
        if len(word) < 3 or not _SEAM.search(word):
            continue
        mostly_latin = 2 * sum(map(str.isascii, word)) > len(word)
        proper = latinised(word) if mostly_latin else word.translate(_TO_CYRILLIC)
        if not _SEAM.search(proper):
            yield text.cut(*found.span()), proper


def _message(word: str, proper: str) -> str:
    odd = next(ours for ours, theirs in zip(word, proper, strict=True) if ours != theirs)
    return (
        f"`{word}` has {describe_character(odd)} among {'Latin' if proper.isascii() else 'Cyrillic'} letters"
    )
