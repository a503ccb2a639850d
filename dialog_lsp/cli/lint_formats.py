"""The ways in which `dialog-lint` prints findings."""

from __future__ import annotations

import json
from collections.abc import Callable, Sequence

from dialog_lsp.cli.terminal import BLUE, BOLD, CYAN, RED, YELLOW, paint, printable, show_path, width
from dialog_lsp.model.findings import Finding
from dialog_lsp.text.source import Source

Located = tuple[Source, Finding]

_COLOURS = {"error": RED, "warning": YELLOW, "hint": CYAN}
_CONTEXT = 60
"""How much of a long line is shown on each side of a finding."""


def as_text(findings: Sequence[Located]) -> str:
    return "".join(_block(source, finding) for source, finding in findings)


def _block(source: Source, finding: Finding) -> str:
    line, column = source.position(finding.start)
    sheet = source.sheet(finding.start)
    colour, gutter = _COLOURS[finding.severity], " " * len(str(line + 1))
    place = f"{show_path(source.path)}:{line + 1}:{column + 1}" + (f" (sheet {sheet})" if sheet else "")
    lines = [
        paint(f"{finding.severity}[{finding.rule}]", colour) + paint(f": {printable(finding.message)}", BOLD),
        f"{gutter}{paint('-->', BLUE)} {printable(place)}",
    ]
    if text := source.line(line):
        end = min(column + finding.end - finding.start, len(text), column + 2 * _CONTEXT)
        before = printable("…" * (column > _CONTEXT) + text[max(column - _CONTEXT, 0) : column])
        marked = printable(text[column:end])
        after = printable(text[end : end + _CONTEXT] + "…" * (len(text) > end + _CONTEXT))
        bar = paint("|", BLUE)
        lines += [
            f"{gutter} {bar}",
            f"{paint(str(line + 1), BLUE)} {bar} {before}{marked}{after}",
            f"{gutter} {bar} {' ' * width(before)}{paint('^' * max(width(marked), 1), colour)}",
        ]
    if finding.help:
        lines.append(
            f"{gutter} {paint('=', BLUE)} {'fix' if finding.edit else 'help'}: {printable(finding.help)}"
        )
    return "\n".join(lines) + "\n\n"


def as_json(findings: Sequence[Located]) -> str:
    items = [json.dumps(_record(source, finding), ensure_ascii=False) for source, finding in findings]
    return "[\n" + ",\n".join(items) + "\n]\n" if items else "[]\n"


def _record(source: Source, finding: Finding) -> dict[str, object]:
    line, column = source.position(finding.start)
    end_line, end_column = source.position(finding.end)
    sheet = source.sheet(finding.start)
    return {
        "path": show_path(source.path),
        **({"sheet": sheet} if sheet else {}),
        "line": line + 1,
        "column": column + 1,
        "end_line": end_line + 1,
        "end_column": end_column + 1,
        "rule": finding.rule,
        "severity": finding.severity,
        "message": finding.full_message,
    }


FORMATS: dict[str, Callable[[Sequence[Located]], str]] = {"text": as_text, "json": as_json}
