"""What each kind of input makes of an answer."""

from __future__ import annotations

from dialog_lsp.model.turns import Json
from dialog_lsp.platforms.adaptive.runtime.activities import Activity
from dialog_lsp.platforms.adaptive.runtime.properties import Properties
from dialog_lsp.platforms.adaptive.runtime.scope import Scope
from dialog_lsp.platforms.adaptive.runtime.values import is_number

UNRECOGNIZED = object()


class Question:
    def __init__(self, properties: Properties) -> None:
        self.properties = properties

    def options(self, scope: Scope) -> dict[str, Json]:
        """What `this.options` holds while it waits."""
        return {}

    def with_choices(self, prompt: Activity, scope: Scope) -> Activity:
        return prompt

    def said(self, activity: Activity) -> Json:
        return activity.get("text") or activity.get("value", activity.get("text"))

    def understand(self, given: Json, scope: Scope) -> Json:
        """The input's value, or `UNRECOGNIZED`."""
        raise NotImplementedError

    def formatted(self, value: Json, scope: Scope) -> Json:
        scope.this["value"] = value
        return self.properties.get("outputFormat", scope, value)


class _Text(Question):
    def understand(self, given: Json, scope: Scope) -> Json:
        if type(given) is not str or not given:
            return UNRECOGNIZED
        shown = self.formatted(given, scope)
        return shown if shown and shown.strip() else given


class _Number(Question):
    def understand(self, given: Json, scope: Scope) -> Json:
        from dialog_lsp.language.numbers import find_numbers

        found = (
            [given]
            if is_number(given)
            else [value for _, _, value in find_numbers(str(given), scope.conversation.locale())]
        )
        return self.formatted(found[0], scope) if found else UNRECOGNIZED


QUESTIONS: dict[str, type[Question]] = {"TextInput": _Text, "NumberInput": _Number}
