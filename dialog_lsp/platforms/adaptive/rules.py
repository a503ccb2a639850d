"""The rules of adaptive dialogs that are checked while a file is read."""

from __future__ import annotations

from dialog_lsp.model.findings import Rule

_WRITE = """
    //- main.dialog
    {"$kind": "Microsoft.SetProperty", "property": "%s", "value": 1}
    """
_REPLACE = """
    //- main.lg
    # Shout(text)
    - ${replace(%s)}
    """
MALFORMED_PATH = Rule(
    "malformed-path",
    "error",
    "A memory path that the runtime cannot follow.",
    """The action fails, or the write is silently lost. What only the JavaScript runtime refuses is a warning
    on .NET.""",
    bad=_WRITE % "user.items[0",
    good=_WRITE % "user.items[0]",
)
WRONG_ARGUMENT_COUNT = Rule(
    "wrong-argument-count",
    "error",
    "A call with more or fewer arguments than its function or template takes.",
    """The expression cannot be parsed. Any template may be called with none, and then sees its caller's
    parameters.""",
    bad=_REPLACE % "text, '.'",
    good=_REPLACE % "text, '.', '!'",
)
REPEATED_KEY = Rule(
    "repeated-key",
    "warning",
    "A property that its object already has.",
    """The last value silently replaces the earlier one.""",
    bad=_WRITE % 'user.a", "property": "user.b',
    good=_WRITE % "user.b",
)

RULES = (MALFORMED_PATH, WRONG_ARGUMENT_COUNT, REPEATED_KEY)
