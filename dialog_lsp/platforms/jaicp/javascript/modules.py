"""Rewrites an ES6 module as a function body, and lists what it imports. Every line keeps its number."""

from __future__ import annotations

import json
import re
from collections.abc import Iterator
from typing import TYPE_CHECKING, NamedTuple

from dialog_lsp.platforms.jaicp.javascript.code import Code, span

if TYPE_CHECKING:
    from tree_sitter import Node


class Import(NamedTuple):
    source: str
    name: str
    """In the other module; `*` for all of it."""
    local: str | None
    exported: bool


class Module(NamedTuple):
    body: str
    """It hands its exports to `__export` and `__exports`, and reads its imports as free names."""
    imports: list[Import]


def as_function(text: str) -> Module:
    def written(node: Node) -> str:
        return text[slice(*span(node))]

    def names(statement: Node) -> Iterator[tuple[str, str]]:
        for node in _below(statement):
            if node.type in ("import_specifier", "export_specifier"):
                yield written(node.children[0]), written(node.children[-1])
            elif node.type in ("namespace_import", "namespace_export"):
                yield "*", written(node.children[-1])
            elif node.type == "identifier" and node.parent and node.parent.type == "import_clause":
                yield "default", written(node)

    imports: list[Import] = []
    exports: dict[str, str] = {}
    body = text
    for statement in reversed(Code(text).root.children):
        if statement.type not in ("import_statement", "export_statement"):
            continue
        (start, end), replacement = span(statement), ""
        is_default = any(child.type == "default" for child in statement.children)
        if source := statement.child_by_field_name("source"):
            pairs: list[tuple[str, str | None]] = [*names(statement)] or [("*", None)]
            is_export = statement.type == "export_statement"
            imports[:0] = [Import(written(source)[1:-1], *pair, is_export) for pair in pairs]
        elif declaration := statement.child_by_field_name("declaration"):
            end = span(declaration)[0]
            for name in map(written, _declared(declaration)):
                exports["default" if is_default else name] = name
        elif value := statement.child_by_field_name("value"):
            end, replacement = span(value)[0], "__exports.default = "
        else:
            exports |= {outer: inner for inner, outer in names(statement)}
        line_breaks = re.sub(r"[^\r\n]", "", text[start:end])
        body = f"{body[:start]};{replacement}{line_breaks}{body[end:]}"
    getters = ", ".join(f"{json.dumps(outer)}: () => {inner}" for outer, inner in exports.items())
    return Module(f'"use strict"; __export({{{getters}}}); {body}', imports)


def _below(node: Node) -> Iterator[Node]:
    yield node
    for child in node.children:
        yield from _below(child)


def _declared(declaration: Node) -> Iterator[Node]:
    for node in (declaration, *declaration.children):
        if name := node.child_by_field_name("name"):
            kinds = ("identifier", "shorthand_property_identifier_pattern")
            yield from (each for each in _below(name) if each.type in kinds)
