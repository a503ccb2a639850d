"""Evaluates language generation: inline text, and the templates of `.lg` files, each compiled once."""

from __future__ import annotations

import re
from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import TYPE_CHECKING, NamedTuple

from dialog_lsp.model.facts import Definition, Facts
from dialog_lsp.model.turns import Json
from dialog_lsp.platforms.adaptive.resources import lg_name
from dialog_lsp.platforms.adaptive.runtime.compiler import Compiled, compiled
from dialog_lsp.platforms.adaptive.runtime.dialects import is_true
from dialog_lsp.platforms.adaptive.runtime.outcomes import BotError, Undecided
from dialog_lsp.platforms.adaptive.runtime.scope import Names, Scope
from dialog_lsp.platforms.adaptive.runtime.values import are_equal, as_text
from dialog_lsp.platforms.adaptive.syntax.lg import (
    Branch,
    Hole,
    Structure,
    Template,
    Text,
    parse_inline,
    parse_lg,
)

if TYPE_CHECKING:
    from dialog_lsp.platforms.adaptive.linked import AdaptiveAnalysis

MAX_DEPTH = 60

_ESCAPES = {"\\n": "\n", "\\r": "\r", "\\t": "\t", "\\\\": "\\", "\\$": "$", "\\`": "`", "\\|": "|"}


class Evaluation:
    """One piece of inline text being evaluated. A template gives one answer in it for the same arguments."""

    __slots__ = ("answers", "depth", "file", "parameters")

    def __init__(self, file: Facts | None) -> None:
        self.file = file
        self.parameters: Names | None = None
        self.answers: dict[tuple[Definition, str], Json] = {}
        self.depth = 0


class _Compiled(NamedTuple):
    file: Facts
    parameters: Sequence[str]
    body: Compiled


class Templates:
    def __init__(self, analysis: AdaptiveAnalysis) -> None:
        self._analysis = analysis
        self._compiled: dict[Definition, _Compiled] = {}
        self._files: dict[tuple[str | None, str], list[Facts | None]] = {}

    def generate(self, text: str, scope: Scope) -> Json:
        """Each locale's file is tried in turn, from the user's own to the most general."""
        body, outer = _inline(text), scope.templates
        *preferred, last = self._fallbacks(scope.frame.generator if scope.frame else None, scope)
        try:
            for file in preferred:
                scope.templates = Evaluation(file)
                try:
                    return body(scope)
                except _Missing:
                    pass
            scope.templates = Evaluation(last)
            return body(scope)
        finally:
            scope.templates = outer

    def _fallbacks(self, generator: str | None, scope: Scope) -> list[Facts | None]:
        locale = scope.conversation.locale()
        if (generator, locale) not in self._files:
            files = self._analysis.lg.named(generator or "main")
            by_locale = {lg_name(file.path)[1]: file for file in files}
            chain = scope.conversation.bot.locale_chain(locale)
            self._files[generator, locale] = [by_locale[each] for each in chain if each in by_locale] or [
                None
            ]
        return self._files[generator, locale]

    def call(self, name: str, arguments: list[Json], scope: Scope) -> Json:
        evaluation: Evaluation | None = scope.templates
        plain = name.removesuffix("!")
        found = self._analysis.lg.find(evaluation.file, plain) if evaluation and evaluation.file else []
        if definition := found[0] if found else self._analysis.lg.exports.get(plain):
            return self._evaluate(definition, arguments, scope, fresh=name != plain)
        if evaluation and name == "template" and arguments:
            return self.call(str(arguments[0]), arguments[1:], scope)
        if evaluation and name == "isTemplate" and len(arguments) == 1:
            return bool(evaluation.file and self._analysis.lg.find(evaluation.file, str(arguments[0])))
        if evaluation and name == "expandText" and len(arguments) == 1:
            return _inline(str(arguments[0]))(scope)
        if evaluation and name == "ActivityAttachment" and len(arguments) == 2:
            return {"lgType": "attachment", "contenttype": arguments[1], "content": arguments[0]}
        if name == "fromFile" or name in self._analysis.host.functions:
            raise Undecided(f"the function `{name}` belongs to the host, and is not run locally")
        raise _Missing(f"there is no template or function `{plain}`")

    def _evaluate(self, definition: Definition, arguments: list[Json], scope: Scope, *, fresh: bool) -> Json:
        template = self._compiled.get(definition) or self._compile(definition)
        outer: Evaluation | None = scope.templates
        evaluation = outer or Evaluation(None)
        if arguments and len(arguments) != len(template.parameters):
            raise BotError(
                f"`{definition.name}` takes {len(template.parameters)} arguments, not {len(arguments)}"
            )
        names = (
            dict(zip(template.parameters, arguments, strict=False)) if arguments else evaluation.parameters
        )
        key = definition, repr(names)
        if fresh or key not in evaluation.answers:
            if evaluation.depth > MAX_DEPTH:
                raise BotError(f"the template `{definition.name}` calls itself without end")
            before = scope.names, evaluation.file, evaluation.parameters, evaluation.depth
            scope.templates, scope.names = evaluation, names
            evaluation.file, evaluation.parameters, evaluation.depth = (
                template.file,
                names,
                evaluation.depth + 1,
            )
            try:
                evaluation.answers[key] = template.body(scope)
            finally:
                scope.templates = outer
                scope.names, evaluation.file, evaluation.parameters, evaluation.depth = before
        return evaluation.answers[key]

    def _compile(self, definition: Definition) -> _Compiled:
        file = self._analysis.file_of(definition)
        template = file.kept(_templates)[definition.start]
        body = _structure(template.body) if isinstance(template.body, Structure) else _branches(template.body)
        self._compiled[definition] = _Compiled(file, [name.lower() for name in template.parameters], body)
        return self._compiled[definition]


class _Missing(BotError):
    pass


def _templates(file: Facts) -> dict[int, Template]:
    return {template.start: template for template in parse_lg(file.source.text).templates}


@lru_cache(maxsize=20_000)
def _inline(text: str) -> Compiled:
    fenced = re.fullmatch(r"(?s)\s*```(.*)```\s*", text)
    parts, faults = parse_inline(fenced[1] if fenced else text if "\n" in text else text.lstrip())
    if faults:
        raise BotError(faults[0].message)
    return _text(parts)


def _unescaped(text: str) -> str:
    return re.sub(r"\\.", lambda pair: _ESCAPES.get(pair[0], pair[0]), text) if "\\" in text else text


def _text(parts: Text) -> Compiled:
    """Text that is one hole and nothing else gives that hole's value, of whatever type."""
    pieces: list[str | Compiled] = [
        compiled(part.text) if isinstance(part, Hole) else _unescaped(part) for part in parts if part
    ]
    if len(pieces) == 1 and not isinstance(pieces[0], str):
        return pieces[0]
    return lambda scope: "".join(
        [piece if isinstance(piece, str) else as_text(piece(scope), scope.dialect) for piece in pieces]
    )


def _variants(variants: list[Text]) -> Compiled:
    options = [_text(variant) for variant in variants]
    if len(options) < 2:
        return options[0] if options else lambda scope: None
    return lambda scope: options[
        scope.conversation.world.roll(len(options), lasting=scope.conversation.stores_text)
    ](scope)


def _branches(branches: list[Branch]) -> Compiled:
    def condition(branch: Branch) -> Compiled | None:
        return next((compiled(part.text) for part in branch.condition if isinstance(part, Hole)), None)

    subject = condition(branches[0]) if branches and branches[0].keyword == "switch" else None
    arms = [
        (condition(branch), _variants(branch.variants)) for branch in branches if branch.keyword != "switch"
    ]

    def choose(scope: Scope) -> Json:
        value = subject(scope) if subject else None
        for test, body in arms:
            if test is None or (are_equal(value, test(scope)) if subject else _holds(test, scope)):
                return body(scope)
        return None

    return choose


def _holds(test: Compiled, scope: Scope) -> bool:
    try:
        value = test(scope)
    except BotError:
        return False
    return is_true(value) and not (type(value) is int and value == 0)


def _structure(structure: Structure) -> Compiled:
    def value(parts: Text) -> Compiled:
        filled = [part for part in parts if isinstance(part, Hole) or part.strip()]
        text = _text(filled if len(filled) == 1 else parts)
        trim: Callable[[Json], Json] = lambda result: result.strip() if type(result) is str else result  # noqa: E731
        return text if len(filled) == 1 and isinstance(filled[0], Hole) else lambda scope: trim(text(scope))

    lines = [(key.lower(), [value(parts) for parts in values]) for key, values in structure.properties]

    def build(scope: Scope) -> Json:
        result: dict[str, Json] = {"lgType": structure.name}
        for key, values in lines:
            items = [each(scope) for each in values]
            if key:
                result[key] = items[0] if len(items) == 1 else items
            elif type(items[0]) is dict and items[0].get("lgType") == structure.name:
                result = items[0] | result
        return result

    return build
