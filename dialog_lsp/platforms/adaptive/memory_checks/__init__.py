"""Checks of how adaptive dialogs use memory, beyond those that hold for every platform."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

from dialog_lsp.model.findings import Finding
from dialog_lsp.platforms.adaptive.facts import AdaptiveFacts
from dialog_lsp.platforms.adaptive.memory_checks import actions, host, spelling, stored_paths

if TYPE_CHECKING:
    from dialog_lsp.platforms.adaptive.linked import AdaptiveAnalysis

RULES = (*actions.RULES, *host.RULES, *spelling.RULES, *stored_paths.RULES)


def check(facts: AdaptiveFacts, analysis: AdaptiveAnalysis) -> Iterator[Finding]:
    for part in (actions, host, spelling, stored_paths):
        yield from part.check(facts, analysis)
