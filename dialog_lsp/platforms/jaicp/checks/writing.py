"""What the checks share in writing a rule's examples and a finding's fix."""

from __future__ import annotations

import textwrap
from collections.abc import Collection

from dialog_lsp.language.spelling import did_you_mean, latinised, nearest
from dialog_lsp.model.findings import Finding
from dialog_lsp.text.source import Edit


def script(states: str) -> str:
    """An example of a bot with these states."""
    body = textwrap.indent(textwrap.dedent(states).strip("\n"), "    ")
    return f"//- chatbot.yaml\nentryPoint: main.sc\n//- src/main.sc\ntheme: /\n{body}\n"


def meant(word: str, vocabulary: Collection[str]) -> str | None:
    return nearest(latinised(word), vocabulary)


def respelt(finding: Finding, word: str, vocabulary: Collection[str], *, safe: bool = True) -> Finding:
    """Adds the fix to a finding on a misspelt word. It is not safe if a second word is as likely."""
    near = meant(word, vocabulary)
    if near is None:
        return finding
    alone = not meant(word, [other for other in vocabulary if other != near])
    edit = Edit(finding.start, finding.end, near)
    return finding._replace(help=did_you_mean(near), edit=edit, safe=safe and alone)
