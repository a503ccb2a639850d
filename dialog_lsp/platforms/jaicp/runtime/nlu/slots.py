"""Fills an intent's slots from requests, and hands them to scripts."""

from __future__ import annotations

from typing import Any, NamedTuple

from dialog_lsp.platforms.jaicp.nlu import Intent, Slot
from dialog_lsp.platforms.jaicp.runtime.nlu.entities import Entities, Mention, longest
from dialog_lsp.platforms.jaicp.runtime.outcomes import SKIP_IT, Undecided
from dialog_lsp.platforms.jaicp.runtime.phrases import Phrase
from dialog_lsp.platforms.jaicp.runtime.routes import Route


class Form(NamedTuple):
    """An intent on its way to a state, with the slots filled so far."""

    intent: Intent
    route: Route
    failures: int = 0
    """How many answers in a row did not fill the slot that was asked for."""

    def _empty(self) -> list[Slot]:
        filled = {node["tag"] for node in self.route.tree["children"]}
        return [slot for slot in self.intent.slots if slot.name not in filled]

    @property
    def wanted(self) -> Slot | None:
        return next((slot for slot in self._empty() if slot.required and slot.prompts), None)

    def filled(self, entities: Entities, phrase: Phrase, *, asked: Slot | None = None) -> Form:
        """Slots of one entity take its mentions in order, beginning with the slot that was asked for."""
        nodes, notes = [], []
        left: dict[str, list[Mention]] = {}
        for slot in sorted(self._empty(), key=lambda slot: slot != asked):
            if slot.entity not in left:
                mentions = entities(slot.entity, phrase)
                if mentions is None:
                    reason = f"the slot `{slot.name}` of `{self.intent.path}` takes `@{slot.entity}`"
                    reason += ", which is not run locally"
                    if slot.required:
                        raise Undecided(f"{reason}; {SKIP_IT}")
                    notes.append(reason)
                left[slot.entity] = longest(mentions or ())
            if taken := left[slot.entity][: None if slot.array else 1]:
                del left[slot.entity][: len(taken)]
                nodes.append(_node(slot, phrase, taken))
                notes += [mention.approximation for mention in taken if mention.approximation]
        tree = {**self.route.tree, "children": [*self.route.tree["children"], *nodes]}
        route = self.route._replace(tree=tree, approximations=[*self.route.approximations, *notes])
        return Form(self.intent, route)


def _node(slot: Slot, phrase: Phrase, taken: list[Mention]) -> dict[str, Any]:
    span = taken[0].start, taken[-1].end
    return {
        "tag": slot.name,
        "pattern": f"@{slot.entity}",
        "text": phrase.source(*span),
        "words": phrase.words(*span),
        "children": [],
        "value": [mention.value for mention in taken] if slot.array else taken[0].value,
    }
