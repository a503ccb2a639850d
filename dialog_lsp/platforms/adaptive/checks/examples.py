"""Builds the examples in the rules' documentation."""

from __future__ import annotations


def with_action(action: str, *, own: str = "", files: str = "") -> str:
    """A bot whose one dialog has the properties `own`, and runs `action` when it starts."""
    return f"""
    //- bot.botproj
    //- main.dialog
    {{"$kind": "Microsoft.AdaptiveDialog", {own}"triggers": [
      {{"$kind": "Microsoft.OnBeginDialog", "actions": [
        {action}]}}]}}{files}
    """
