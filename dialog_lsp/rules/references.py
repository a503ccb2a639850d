"""Checks that each name which a file refers to is defined."""

from __future__ import annotations

from collections.abc import Collection, Iterator

from dialog_lsp.analysis.linked import Analysis
from dialog_lsp.language.spelling import did_you_mean, nearest
from dialog_lsp.model.facts import Facts
from dialog_lsp.model.findings import Finding, Rule

UNKNOWN_STATE = Rule("unknown-state", "error", "A path that names no state of the bot.")
RULES = (UNKNOWN_STATE,)


def check(facts: Facts, analysis: Analysis) -> Iterator[Finding]:
    suggestions: dict[str, str | None] = {}
    for reference in facts.references:
        if reference.kind != "state" or reference.confidence != "certain":
            continue
        found = analysis.resolve(facts, reference)
        if found is None or found:
            continue
        name = reference.name
        if name not in suggestions:
            suggestions[name] = _nearest_path(name, analysis.candidates(facts, reference))
        near = suggestions[name]
        finding = UNKNOWN_STATE.at(
            reference.span,
            f"the bot has no state `{name}`",
            did_you_mean(near),
            reference.replaced(near) if near else None,
            certain=analysis.bot.marked,
        )
        yield finding.as_hint() if reference.dormant else finding


def _nearest_path(path: str, candidates: Collection[str]) -> str | None:
    """A near spelling, or else the one state that has this name under another parent."""
    if near := nearest(path, candidates):
        return near
    ending = "/" + path.rstrip("/").rpartition("/")[2].lower()
    moved = [candidate for candidate in candidates if candidate.lower().endswith(ending)]
    return moved[0] if len(moved) == 1 else None
