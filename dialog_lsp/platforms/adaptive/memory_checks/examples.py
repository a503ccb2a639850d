"""Builds the examples in the documentation of rules."""

from __future__ import annotations


def in_dialog(*actions: str, files: str = "") -> str:
    """Each action is its kind, a space, and its other properties."""
    pairs = [action.partition(" ") for action in actions]
    body = ",\n  ".join(f'{{"$kind": "Microsoft.{kind}", {rest}}}' for kind, _, rest in pairs)
    head = (
        '{"$kind": "Microsoft.AdaptiveDialog", "triggers": [{"$kind": "Microsoft.OnBeginDialog", "actions": ['
    )
    return f"\n//- main.dialog\n{head}\n  {body}]}}]}}\n{files}"
