"""Turns a message into intents and entities."""

from __future__ import annotations

from typing import TYPE_CHECKING

from dialog_lsp.language.spelling import did_you_mean, nearest
from dialog_lsp.platforms.adaptive.facts import AdaptiveFacts
from dialog_lsp.platforms.adaptive.runtime.activities import Activity
from dialog_lsp.platforms.adaptive.runtime.outcomes import BotError, Undecided
from dialog_lsp.platforms.adaptive.runtime.properties import Properties
from dialog_lsp.platforms.adaptive.runtime.recognizers.building import Builder, is_trained
from dialog_lsp.platforms.adaptive.runtime.recognizers.results import (
    INTERRUPTION,
    NONE,
    Recognizer,
    Result,
    merged,
    result,
    text_of,
    triggers_on,
)
from dialog_lsp.platforms.adaptive.runtime.scope import Scope
from dialog_lsp.text.tree import Node, Scalar

if TYPE_CHECKING:
    from dialog_lsp.platforms.adaptive.runtime.bot import LoadedBot
    from dialog_lsp.platforms.adaptive.runtime.dialogs import Dialog


def dialog_recognizer(dialog: Properties, bot: LoadedBot) -> DialogRecognizer | None:
    for node in dialog.nodes("recognizer"):
        if not isinstance(node, Scalar) or (node.text and node.type == "string"):
            return DialogRecognizer(node, dialog, bot)
    return None


class DialogRecognizer:
    """Gives `turn.recognized`, with the top intent alone."""

    def __init__(self, node: Node, dialog: Properties, bot: LoadedBot) -> None:
        self._node = node
        self._facts = dialog.facts
        self._bot = bot
        self._by_locale: dict[str, Recognizer] = {}
        self._known: set[str] = {NONE}

    def for_locale(self, activity: Activity, scope: Scope) -> Recognizer:
        locale = str(activity.get("locale") or "").lower()
        policy = scope.conversation.language_policy or {}
        if (key := f"{locale}{policy}") not in self._by_locale:
            self._by_locale[key] = Builder(self._bot, locale, policy).build(self._node, self._facts)
        return self._by_locale[key]

    def __call__(self, activity: Activity, scope: Scope) -> Result:
        if given := scope.conversation.given_intent:
            self._require_known(given)
        found = merged(
            text_of(activity), [self.for_locale(activity, scope)(activity, scope), _submitted(activity)]
        )
        if given:
            if given == "QnAMatch" and triggers_on(given, _dialog(scope)) and "answers" not in found:
                raise Undecided("`givenIntent` is `QnAMatch`, but no `.qna` file has an answer; add one")
            return found | {"intents": {self._as_heard_here(given, scope): {"score": 1}}}
        intents = found["intents"]
        best = max(intent["score"] for intent in intents.values())
        tied = [name for name, intent in intents.items() if intent["score"] == best]
        top = _most_urgent(tied, scope) if len(tied) > 1 else tied[0]
        if top == NONE and not scope.dialect.keeps_unrecognized_text:
            del found["text"]
        return found | {"intents": {top: intents[top]}}

    def _as_heard_here(self, given: str, scope: Scope) -> str:
        """A dialog that does not know the given intent leaves it to the dialogs above."""
        assert isinstance(self._facts, AdaptiveFacts)
        own = self._bot.analysis.recognizers.of(self._facts, self._node)
        if given in own.intents or own.is_open or triggers_on(given, _dialog(scope)):
            return given
        return INTERRUPTION if scope.frame and scope.frame.parent and is_trained(self._node) else NONE

    def _require_known(self, given: str) -> None:
        if given in self._known:
            return
        analysis = self._bot.analysis
        self._known |= analysis.recognizers.everywhere.intents if analysis.recognizers.everywhere else set()
        for facts in analysis.readable_files:
            names = [each.node.string("intent") for each in facts.objects]
            self._known.update(name.text.removeprefix("#") for name in names if name)
        if given not in self._known:
            way_out = did_you_mean(nearest(given, sorted(self._known))) or "write it as an OnIntent does"
            raise Undecided(f"`givenIntent` is `{given}`, which no trigger or recognizer has; {way_out}")


def _submitted(activity: Activity) -> Result:
    """A card's submit button names an intent; its other fields are entities."""
    found, value = result(""), activity.get("value")
    if isinstance(value, dict) and not activity.get("text"):
        for name, field in value.items():
            if name.lower() == "intent":
                found["intents"][str(field)] = {"score": 1}
            else:
                found["entities"][name] = [field]
    return found


def _dialog(scope: Scope) -> Dialog:
    assert scope.frame
    return scope.frame.dialog


def _most_urgent(intents: list[str], scope: Scope) -> str:
    """Intents with the same score are told apart by their triggers' priorities."""
    ranked = []
    for at, intent in enumerate(intents):
        triggers = triggers_on(intent, _dialog(scope))
        if not triggers or (triggers[1:] and scope.dialect.refuses_shared_intents):
            raise BotError(
                f"the intents `{'`, `'.join(intents)}` all match, and the runtime fails to choose, "
                f"as `{intent}` has {'several triggers' if triggers else 'no trigger'} in this dialog"
            )
        if (priority := triggers[0].priority(scope)) >= 0:
            ranked.append((priority, at))
    return intents[min(ranked)[1] if ranked else 0]
