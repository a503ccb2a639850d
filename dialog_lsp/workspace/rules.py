"""The rules about what users tell the linter itself."""

from __future__ import annotations

from dialog_lsp.model.findings import Rule

BAD_SETTINGS = Rule(
    "bad-settings",
    "error",
    "A settings file or a baseline that cannot be used.",
    """A misspelt key or rule would otherwise do nothing, unnoticed. The commands stop with exit status 2,
    and the editor goes on without the file. This rule cannot be switched off.""",
    bad="""
    //- dialog-lint.yaml
    rules:
      unknown-scop: warning
    """,
    good="""
    //- dialog-lint.yaml
    rules:
      unknown-scope: warning
    """,
)
UNUSED_SUPPRESSION = Rule(
    "unused-suppression",
    "warning",
    "A `dialog-lint: ignore[...]` that hides nothing, or names no rule.",
    """It is misspelt, in the wrong place or left over, and would hide the next real fault there. It is not
    reported if the rule that it names is switched off, or if a syntax error may hide the finding.""",
    bad="""
    //- main.lg
    # Greet
    > dialog-lint: ignore[unknown-scope]
    - Hello!
    """,
    good="""
    //- main.lg
    # Greet
    > dialog-lint: ignore[unknown-scope]
    - Hello, ${usr.name}!
    """,
)
