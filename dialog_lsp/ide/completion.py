"""Completion: the platform says what fits at the cursor, and the bot's facts supply the names."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import NamedTuple

from dialog_lsp.analysis.assistant import Slot, Word
from dialog_lsp.analysis.linked import Analysis
from dialog_lsp.ide.hover import signature
from dialog_lsp.ide.view import View
from dialog_lsp.model.memory import ANY, Segment
from dialog_lsp.text.source import Edit

_NEEDS_NO_QUOTES = re.compile(r"[\w/.$][\w/.$ -]*")
_PLAIN_KEY = re.compile(r"[\w$]+")


class Completion(NamedTuple):
    label: str
    kind: str
    """A kind of word, a kind of definition, "scope" or "key"."""
    detail: str
    summary: str
    edit: Edit


def complete(view: View, offset: int) -> list[Completion]:
    """The bot's own names come before the platform's."""
    slot = view.assistant.slot(view.facts, offset)
    plain = slot and slot.place.edit(slot.start, slot.end, "x")
    if slot is None or plain is None:
        return []
    found: dict[str, Completion] = {}
    for kind, word in _words(view, slot, offset):
        text = word.name + word.suffix
        if plain.text == "x" and _NEEDS_NO_QUOTES.fullmatch(word.name):
            edit = plain._replace(text=text)
        else:
            edit = slot.place.edit(slot.start, slot.end, text) or plain._replace(text=text)
        # The protocol wants the cursor inside the edit, which padding may have kept it from.
        edit = Edit(min(edit.start, offset), max(edit.end, offset), edit.text)
        detail = "" if word.parameters is None else signature(word)
        found.setdefault(word.name, Completion(word.name, kind, detail, word.summary, edit))
    return list(found.values())


def _words(view: View, slot: Slot, offset: int) -> Iterator[tuple[str, Word]]:
    analysis = view.analysis
    if analysis and slot.memory is not None:
        if slot.memory:
            yield from (("key", word) for word in _keys(view, analysis, slot, offset))
        else:
            for scope in analysis.memory.scopes.values():
                yield "scope", Word(scope.name, "value", f"{scope.summary} Lifetime: {scope.lifetime}.")
    if analysis and slot.like:
        yield from (
            (slot.like.kind, Word(name, "value")) for name in analysis.candidates(view.facts, slot.like)
        )
    yield from ((word.kind, word) for word in slot.words)


def _keys(view: View, analysis: Analysis, slot: Slot, offset: int) -> Iterator[Word]:
    memory = analysis.memory
    above = tuple(Segment(name, 0, 0) for name in slot.memory or ())
    prefix, depth = memory.key(above), len(above)
    scope = memory.scopes.get(prefix[0])
    homes = analysis.calls.homes(slot.owner) if scope and scope.per_dialog else None
    known, member = memory.descend(above)
    runtime = [each for each in member.members if each.name != ANY] if member and known == depth else []
    taken = {memory.fold(each.name) for each in runtime}
    fold = memory.fold
    uses = [
        (facts, access)
        for facts in view.bot_files
        for access in facts.accesses
        if len(access.path) > depth and fold(access.path[depth - 1].name) == prefix[-1]
    ]
    # Writes come first, and so decide how a key is spelt.
    for facts, access in sorted(uses, key=lambda use: use[1].mode != "write"):
        path = access.path
        name = path[depth].name
        if memory.fold(name) in taken or memory.key(path)[:depth] != prefix or not _PLAIN_KEY.fullmatch(name):
            continue
        if facts is view.facts and access.span(depth, depth)[0] <= offset <= access.span(depth, depth)[1]:
            continue
        if homes is None or (theirs := analysis.calls.homes_of(facts, access)) is None or theirs & homes:
            taken.add(memory.fold(name))
            yield Word(name, "value")
    for provided in analysis.bot.settings.provided:
        names = provided.split(".")
        if len(names) > depth and tuple(map(memory.fold, names[:depth])) == prefix:
            yield Word(names[depth], "value", "The host's code provides it.")
    yield from (Word(each.name, "value", each.summary) for each in runtime)
