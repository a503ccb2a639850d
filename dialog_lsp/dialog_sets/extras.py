"""The cells that hold YAML: `givenMemory`, `expectedMemory`, `givenValue` and `givenMocks`."""

from __future__ import annotations

import re
from typing import NamedTuple

from dialog_lsp.text.source import Fault
from dialog_lsp.text.tables import Cell
from dialog_lsp.text.tree import Mapping, Node, Scalar


class Entry(NamedTuple):
    """One `path: value` line."""

    path: str
    start: int
    """Where the path is in the cell's text."""
    value: Node


def parse_cell(cell: Cell) -> tuple[Node | None, Fault | None, int]:
    """The tree, the first fault with offsets in the cell, and by how much the tree's offsets exceed those."""
    from dialog_lsp.text.yaml_tree import parse_yaml

    margin = cell.table.margin(cell.row, cell.column)
    root, fault, repeated = parse_yaml(" " * margin + cell.text)
    fault = fault or next(
        (Fault(f"`{key.text}` is given twice", key.start, key.end) for key in repeated), None
    )
    return (
        root,
        fault and Fault(fault.message, max(fault.start - margin, 0), max(fault.end - margin, 0)),
        margin,
    )


def entries(cell: Cell) -> list[Entry] | Fault:
    if not cell.text:
        return []
    root, fault, margin = parse_cell(cell)
    if fault or not isinstance(root, Mapping):
        return fault or Fault(
            "this cell holds `path: value` lines, with a space after the colon", 0, len(cell.text)
        )
    keys: list[Scalar] = [root.key(path) for path in root.members]
    return [Entry(key.text, key.span(0, 0)[0] - margin, root.members[key.text]) for key in keys]


def mock_names(cell: Cell) -> list[str]:
    """Separated by commas, semicolons or line breaks, or written as a YAML list."""
    names = [
        part.strip().removeprefix("- ").strip(" '\"") for part in re.split(r"[,;\n]", cell.text.strip("[]"))
    ]
    return [name for name in names if name]
