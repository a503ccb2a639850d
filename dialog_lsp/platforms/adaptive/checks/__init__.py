"""The checks of an adaptive bot's structure: its kinds, calls, imports, jumps, intents and entities."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

from dialog_lsp.model.findings import Finding
from dialog_lsp.platforms.adaptive.checks import calls, imports, intents, jumps, kinds, properties
from dialog_lsp.platforms.adaptive.facts import AdaptiveFacts

if TYPE_CHECKING:
    from dialog_lsp.platforms.adaptive.linked import AdaptiveAnalysis

_MODULES = (kinds, properties, calls, imports, jumps, intents)
RULES = tuple(rule for module in _MODULES for rule in module.RULES)


def check(facts: AdaptiveFacts, analysis: AdaptiveAnalysis) -> Iterator[Finding]:
    for module in _MODULES:
        yield from module.check(facts, analysis)
