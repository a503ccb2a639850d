"""Reads the YAML and CSV files that `require` turns into JavaScript variables."""

from __future__ import annotations

import json
import re
from collections.abc import Iterator
from typing import Any

from dialog_lsp.platforms.jaicp.project import Project
from dialog_lsp.platforms.jaicp.runtime.outcomes import BotError
from dialog_lsp.text import tree
from dialog_lsp.text.source import Source

_PLAIN_NUMBER = re.compile(r"[-+]?(?:0|[1-9]\d{0,17})(\.\d*)?")


def plain(node: tree.Node | None) -> Any:
    if isinstance(node, tree.Mapping):
        return {key: plain(member) for key, member in node.members.items()}
    if isinstance(node, tree.Sequence):
        return [plain(item) for item in node.items]
    if node is None or node.type == "null":
        return None
    if node.type == "boolean":
        return node.text.lower() == "true"
    if node.type == "number" and (number := _PLAIN_NUMBER.fullmatch(node.text)):
        return float(node.text) if number[1] else int(node.text)
    return node.text


def read_data(project: Project, source: Source) -> str:
    """The file's content as JSON."""
    if source.path.endswith(".csv"):
        return json.dumps(_rows(source.text))
    from dialog_lsp.text.yaml_tree import parse_yaml

    document = parse_yaml(source.text)
    if document.fault:
        raise BotError(project.where(source, document.fault.start), document.fault.message)
    return json.dumps(plain(document.root))


def cells(text: str) -> Iterator[list[str]]:
    """Rows of `id;synonym,synonym;value`. This is not quoted CSV: the value is the rest of the line."""
    for line in filter(str.strip, text.replace("\r", "\n").split("\n")):
        yield [cell.strip() for cell in [*line.split(";", 2), "", ""][:3]]


def _rows(text: str) -> dict[str, Any]:
    rows = {}
    for key, synonyms, value in cells(text):
        try:
            content = json.loads(value) if value.startswith(("{", "[")) else value
        except ValueError:
            content = value
        rows[key] = {
            "id": key,
            "alternateNames": [name.strip() for name in synonyms.split(",")],
            "value": content,
        }
    return rows
