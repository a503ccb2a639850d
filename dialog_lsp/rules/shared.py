"""Runs the checks that hold for every platform on one file."""

from __future__ import annotations

from dialog_lsp.analysis.linked import Analysis
from dialog_lsp.model.facts import Facts
from dialog_lsp.model.findings import Finding
from dialog_lsp.rules import references, runtime_paths, scopes

RULES = (*scopes.RULES, *runtime_paths.RULES, *references.RULES)


def check(facts: Facts, analysis: Analysis) -> list[Finding]:
    found = list(references.check(facts, analysis))
    for access in facts.accesses:
        if access.confidence != "none":
            finding = scopes.check(access, facts, analysis) or runtime_paths.check(access, analysis)
            if finding:
                found.append(finding)
    return found
