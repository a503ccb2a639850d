"""The only module that names the platforms."""

from __future__ import annotations

from dialog_lsp.analysis.platform import Platform
from dialog_lsp.model.findings import SYNTAX_ERROR, UNREADABLE_FILE, Rule
from dialog_lsp.platforms import adaptive, jaicp

PLATFORMS: tuple[Platform, ...] = (adaptive.PLATFORM, jaicp.PLATFORM)


def all_rules() -> dict[str, Rule]:
    from dialog_lsp.dialog_sets import rules as set_rules
    from dialog_lsp.rules import shared

    rules = [SYNTAX_ERROR, UNREADABLE_FILE, *shared.RULES, *set_rules.RULES]
    rules += [rule for platform in PLATFORMS for rule in platform.rules()]
    return {rule.name: rule for rule in rules}
