"""Dialog sets: tables of test steps. This module is the cheap front; the readers load on first use."""

from __future__ import annotations

from dialog_lsp.analysis.assistant import Assistant
from dialog_lsp.analysis.linked import Analysis
from dialog_lsp.model.facts import Facts
from dialog_lsp.model.findings import Finding
from dialog_lsp.text.source import Source

WORKBOOK_SUFFIXES = (".xlsx", ".xls")
YAML_SUFFIXES = (".yaml", ".yml")
SUFFIXES = (".csv", ".tsv", *YAML_SUFFIXES, *WORKBOOK_SUFFIXES)


def read_text(source: Source) -> Facts | None:
    """None for someone else's file."""
    if source.path.lower().endswith(YAML_SUFFIXES):
        from dialog_lsp.dialog_sets.yaml_sets import read_yaml_set

        return read_yaml_set(source)
    from dialog_lsp.dialog_sets.table_sets import read_csv_set

    return read_csv_set(source)


def read_workbook(path: str, data: bytes) -> Facts | None:
    from dialog_lsp.dialog_sets.table_sets import read_workbook_set

    return read_workbook_set(path, data)


def new_assistant() -> Assistant:
    from dialog_lsp.dialog_sets.assistant import SetAssistant

    return SetAssistant()


def refined(facts: Facts, analysis: Analysis) -> Facts:
    from dialog_lsp.dialog_sets.sets import DialogSet

    return facts.with_memory_paths(analysis.parse_path) if isinstance(facts, DialogSet) else facts


def check(facts: Facts, analysis: Analysis | None) -> list[Finding]:
    """The findings that depend on the bot's platform. The others are in the facts already."""
    from dialog_lsp.dialog_sets.checks import check_upload
    from dialog_lsp.dialog_sets.sets import DialogSet

    strict = analysis is not None and not analysis.extra_checks_suffice
    return check_upload(facts) if strict and isinstance(facts, DialogSet) else []
