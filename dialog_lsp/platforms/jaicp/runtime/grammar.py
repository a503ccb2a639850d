"""Compiles a bot's patterns into matchers, once, and turns a match into `$parseTree`."""

from __future__ import annotations

import re
from collections.abc import Sequence
from typing import Any

from dialog_lsp.platforms.jaicp.project import Project
from dialog_lsp.platforms.jaicp.runtime import elements, matching
from dialog_lsp.platforms.jaicp.runtime.elements import Unknown
from dialog_lsp.platforms.jaicp.runtime.matching import Assumption, Capture, Chain, Choice, Effect, Matcher
from dialog_lsp.platforms.jaicp.runtime.outcomes import not_built
from dialog_lsp.platforms.jaicp.runtime.phrases import Phrase
from dialog_lsp.platforms.jaicp.states import Declared
from dialog_lsp.platforms.jaicp.syntax.patterns import REGEX_CALLS, Element, parse_pattern
from dialog_lsp.platforms.jaicp.syntax.tree import Text
from dialog_lsp.text.source import Source

_STAR = elements.Garbage(needs_word=False)
_NOTHING = Effect()
_BUILT_IN = {"oneWord": elements.OneWord(), "nonEmptyGarbage": elements.Garbage(needs_word=True)}
_WEIGHT = re.compile(r"\s*(?:(\d*\.?\d+)\s*)?(?:([-+])\s*(\d*\.?\d+)\s*)?")


class Grammar:
    def __init__(self, project: Project, declared: dict[str, list[Declared]]) -> None:
        self.project = project
        self.declared = declared
        self._named: dict[str, matching.Named] = {}
        self._unfilled: list[str] = []
        self._words: dict[str, Matcher] = {}

    def compile(self, source: Source, text: Text) -> Matcher:
        matcher = self._pattern(source, text)
        while self._unfilled:
            name = self._unfilled.pop()
            self._named[name].body = self._body(name)
        return matcher

    def converter(self, pattern: str) -> tuple[Source, Text] | None:
        for source, node in self.declared.get(pattern, ())[-1:]:
            if parameter := node.parameters.get("converter"):
                return source, parameter.value
        return None

    def _body(self, name: str) -> Matcher:
        source, node = self.declared[name][-1]
        if any(other.node.value.text != node.value.text for other in self.declared[name]):
            where = self.project.where(source, node.start)
            return Unknown(f"`${name}` is declared again at {where}; keep one declaration", may_be_empty=True)
        return self._pattern(source, node.value)

    def _pattern(self, source: Source, text: Text) -> Matcher:
        pattern = parse_pattern(text.text)
        if pattern.faults:
            where = self.project.where(source, text.start + pattern.faults[0].start)
            reason = f"the pattern at {where} cannot be read: {pattern.faults[0].message}; correct it"
            return Unknown(reason, may_be_empty=True)
        matcher = self._element(pattern.root, source, text)
        if pattern.commented:
            where = self.project.where(source, text.start)
            return Chain([matcher, Effect(Assumption(f"the `#` in the pattern at {where} begins a comment"))])
        return matcher

    def _element(self, element: Element, source: Source, text: Text) -> Matcher:
        kind = element.kind
        if kind == "star":
            return _STAR
        if kind == "word":
            return self._word(element.text)
        if kind == "reference" and (known := self._reference(element)):
            return known
        items = [self._element(child, source, text) for child in element.children]
        if kind == "sequence":
            return items[0] if len(items) == 1 else Chain(items)
        if kind == "choice":
            return Choice(items)
        if kind == "option":
            return Choice([Chain(items), _NOTHING])
        if kind == "mapping":
            return Chain([*items, Effect(matching.Value(element.text))])
        where = self.project.where(source, text.start + element.start)
        if kind == "permutation":
            return self._permutation(element, items, where)
        if kind == "reference":
            return Unknown(self._undeclared(element.text, where), may_be_empty=True)
        if kind == "call":
            return self._call(element, items, where)
        if kind == "entity":
            return Unknown(not_built(f"the entity `@{element.text}`", where))
        forms = Unknown(not_built(f"matching other forms of `~{element.text}`", where), one_word=True)
        itself = elements.Word(element.text, cost=elements.INEXACT_COST)
        return Choice([itself, forms])

    def _word(self, text: str) -> Matcher:
        if text not in self._words:
            self._words[text] = elements.Word(text)
        return self._words[text]

    def _permutation(self, element: Element, items: list[Matcher], where: str) -> Matcher:
        if len(items) == 1 and isinstance(items[0], Choice) and element.children[0].kind == "choice":
            orders = [matching.Permutation(b.items) if isinstance(b, Chain) else b for b in items[0].items]
            assumed = Assumption(f"the separator inside `{{ }}` at {where} parts whole permutations")
            return Chain([Choice(orders), Effect(assumed)])
        return matching.Permutation(items)

    def _reference(self, element: Element) -> Matcher | None:
        name = element.text
        if name in self.declared and name not in self._named:
            self._named[name] = matching.Named()
            self._unfilled.append(name)
        body = self._named.get(name) or _BUILT_IN.get(name)
        return matching.Captured(body, name, element.alias or name) if body else None

    def _undeclared(self, name: str, where: str) -> str:
        for absent in self.project.absent:
            if absent.contents.supplies_names and not absent.name.endswith(".js"):
                return f"`${name}` at {where} may come from {absent.reason}; {absent.way_out}"
        return f"`${name}` at {where} is not declared; add it under `patterns:`, or require its file"

    def _call(self, element: Element, items: list[Matcher], where: str) -> Matcher:
        name = element.text
        if name == "repeat":
            return matching.Repeat(items[0])
        if name == "weight" and (weight := _WEIGHT.fullmatch(element.argument)):
            shift = float(weight[2] + weight[3]) if weight[2] else 0.0
            return Effect(matching.Weight(float(weight[1] or 1), shift))
        if name not in REGEX_CALLS:
            return Unknown(not_built(f"`${name}<{element.argument}>`", where), one_word=name == "morph")
        try:
            matcher = elements.Regex(element.argument, where, ignore_case=name.endswith("_i"))
        except ValueError as error:
            return Unknown(not_built(f"a regular expression that Python cannot read ({error})", where))
        return matching.Captured(matcher, name, element.alias) if element.alias else matcher


def parse_tree(phrase: Phrase, capture: Capture) -> dict[str, Any]:
    """A match as plain data. The JavaScript side runs the converters and adds the shortcuts."""
    node: dict[str, Any] = {
        "tag": capture.tag,
        "pattern": capture.pattern,
        "text": phrase.text.strip() if capture.tag == "root" else phrase.source(capture.start, capture.end),
        "words": phrase.words(capture.start, capture.end),
        "children": [parse_tree(phrase, event) for event in capture.events if isinstance(event, Capture)],
    }
    for event in capture.events:
        if isinstance(event, matching.Value):
            node["value"] = event.text
    return node


def all_events(events: Sequence[matching.Event]) -> list[matching.Event]:
    """The events of a parse, with those inside its named patterns."""
    found = list(events)
    for event in found:
        if isinstance(event, Capture):
            found.extend(event.events)
    return found
