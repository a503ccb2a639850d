"""Questions: asking, understanding the answer, validating it, and asking again."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING, Literal

from dialog_lsp.model.turns import Json
from dialog_lsp.platforms.adaptive.runtime.actions import builds, store
from dialog_lsp.platforms.adaptive.runtime.activities import Activity
from dialog_lsp.platforms.adaptive.runtime.answers import INVALID, QUESTIONS, UNRECOGNIZED, Question
from dialog_lsp.platforms.adaptive.runtime.compiler import compiled
from dialog_lsp.platforms.adaptive.runtime.outcomes import BotError
from dialog_lsp.platforms.adaptive.runtime.properties import Properties
from dialog_lsp.platforms.adaptive.runtime.scope import Scope
from dialog_lsp.platforms.adaptive.runtime.steps import WAIT, Body, Running
from dialog_lsp.text.tree import Scalar

if TYPE_CHECKING:
    from dialog_lsp.platforms.adaptive.runtime.bot import LoadedBot

Outcome = Literal["valid", "missing", "unrecognized", "invalid"]

_PROMPTS: dict[Outcome, tuple[str, ...]] = {
    "unrecognized": ("unrecognizedPrompt", "invalidPrompt", "prompt"),
    "invalid": ("invalidPrompt", "unrecognizedPrompt", "prompt"),
}


@builds(*QUESTIONS)
def _input(properties: Properties, bot: LoadedBot) -> Body:
    return _Input(properties, QUESTIONS[properties.kind.removeprefix("Microsoft.")](properties)).run


class _Input:
    def __init__(self, properties: Properties, question: Question) -> None:
        self.properties = properties
        self.question = question
        texts = [node.text for node in properties.nodes("validations") if isinstance(node, Scalar)]
        self.validations: list[Callable[[Scope], Json]] = [
            compiled(text.removeprefix("=")) for text in texts if text
        ]

    def run(self, scope: Scope) -> Running:
        properties, this, conversation = self.properties, scope.this, scope.conversation
        this.update(options=self.question.options(scope), turnCount=0)
        always = properties.holds("alwaysPrompt", scope)
        if always and (path := properties.get("property", scope)):
            scope.delete(path)
        outcome: Outcome = "missing" if always else self.recognize(scope, takes_message=False)
        this["turnCount"] = int(outcome != "valid")
        while outcome != "valid":
            conversation.send(self.prompt(scope, outcome))
            yield WAIT
            while not conversation.is_interrupted and conversation.activity.get("type") != "message":
                yield WAIT
            outcome = self.recognize(scope, takes_message=not conversation.is_interrupted)
            most = properties.get("maxTurnCount", scope)
            if outcome != "valid" and most is not None and this["turnCount"] >= int(most):
                return self.give_up(scope)
            this["turnCount"] += outcome != "valid" and not conversation.is_interrupted
        return store(properties, "property", scope, this["value"])

    def give_up(self, scope: Scope) -> Json:
        if not self.properties.compiled("defaultValue"):
            return None
        if response := self.properties.activity("defaultValueResponse", scope):
            scope.conversation.send(response)
        return store(self.properties, "property", scope, self.properties.get("defaultValue", scope))

    def prompt(self, scope: Scope, outcome: Outcome) -> Activity:
        for name in _PROMPTS.get(outcome, ("prompt",)):
            if activity := self.properties.activity(name, scope):
                return {"inputHint": "expectingInput"} | self.question.with_choices(activity, scope)
        raise BotError("this input has no `prompt`")

    def recognize(self, scope: Scope, *, takes_message: bool) -> Outcome:
        """The answer is what the property holds; else `value`; else what the user has just said."""
        is_answer, turn, given = scope.dialect.is_answer, scope.conversation.scopes["turn"], None
        if path := self.properties.get("property", scope):
            given = scope.get(path)
            scope.delete(path)
        if not is_answer(given):
            given = self.properties.get("value", scope, given)
        if not is_answer(given) and takes_message and not turn.get("activityProcessed"):
            given = self.question.said(scope.conversation.activity)
        scope.this["value"] = given
        if not is_answer(given):
            return "missing"
        understood = self.question.understand(given, scope)
        if understood is UNRECOGNIZED or understood is INVALID:
            return "invalid" if understood is INVALID else "unrecognized"
        scope.this["value"] = understood
        if not all(_passes(validation, scope) for validation in self.validations):
            return "invalid"
        turn["activityProcessed"] = True
        return "valid"


def _passes(validation: Callable[[Scope], Json], scope: Scope) -> bool:
    try:
        return scope.dialect.holds(validation(scope))
    except BotError:
        return False
