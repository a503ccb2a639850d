"""The rules that only adaptive dialogs have."""

from __future__ import annotations

from dialog_lsp.model.findings import Rule

MALFORMED_PATH = Rule("malformed-path", "error", "A memory path that the runtime cannot follow.")

RULES = (MALFORMED_PATH,)
