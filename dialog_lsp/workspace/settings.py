"""Reads `dialog-lint.yaml`."""

from __future__ import annotations

import os
from collections.abc import Collection
from typing import Any

import webencodings

from dialog_lsp.language.spelling import did_you_mean, nearest, one_of
from dialog_lsp.model.findings import Finding
from dialog_lsp.model.settings import PathTest, Settings
from dialog_lsp.text.source import Fault, Source
from dialog_lsp.text.tree import Mapping, Node, Scalar, listed
from dialog_lsp.text.yaml_tree import parse_yaml
from dialog_lsp.workspace.files import glob_test
from dialog_lsp.workspace.registry import all_rules
from dialog_lsp.workspace.rules import BAD_SETTINGS


class _Bad(Exception):
    def __init__(self, node: Node | Fault, message: str, help: str = "") -> None:
        self.finding = BAD_SETTINGS.at((node.start, node.end), message, help)


def read_settings(source: Source) -> Settings | Finding:
    """The settings, or the first fault in them."""
    try:
        document = parse_yaml(source.text)
        if fault := source.fault or document.fault:
            raise _Bad(fault, fault.message)
        for key in document.repeated_keys:
            raise _Bad(key, f"`{key.text}` is set twice")
        return _Reader(os.path.dirname(source.path)).settings(document.root)
    except _Bad as bad:
        return bad.finding


class _Reader:
    def __init__(self, folder: str) -> None:
        self.folder = folder

    def settings(self, root: Node | None) -> Settings:
        readers = {
            "exclude": lambda node: self.globs(listed(node)),
            "rules": _levels,
            "per-file": lambda node: [(self.globs([key]), _levels(levels)) for key, levels in _pairs(node)],
            "scopes": _texts,
            "provided": _texts,
            "functions": _texts,
            "bot": self.path,
            "runtime": lambda node: _choice(node, ("dotnet", "js"), "a runtime"),
            "modules": lambda node: {name.text: self.path(path) for name, path in _pairs(node)},
            "encoding": _encoding,
        }
        values: dict[str, Any] = {}
        for key, node in _pairs(root):
            name = _choice(key, readers, "a setting")
            if listed(node):
                values[name.replace("-", "_")] = readers[name](node)
        return Settings(**values)

    def path(self, node: Node) -> str:
        path = os.path.normpath(os.path.join(self.folder, _text(node)))
        if not os.path.exists(path):
            raise _Bad(node, f"`{_text(node)}` does not exist", "paths start from the settings file's folder")
        return path

    def globs(self, nodes: list[Node]) -> PathTest:
        try:
            test = glob_test(self.folder, [_text(node).removeprefix("./") for node in nodes])
        except ValueError as error:
            raise _Bad(nodes[0], str(error)) from None
        return lambda path: bool(test(path))


def _pairs(node: Node | None) -> list[tuple[Scalar, Node]]:
    if isinstance(node, Mapping):
        return [(node.key(name), value) for name, value in node.members.items()]
    if node is not None and listed(node):
        raise _Bad(node, "expected `name: value` lines here")
    return []


def _text(node: Node) -> str:
    if not isinstance(node, Scalar) or not node.text:
        raise _Bad(node, "expected a single piece of text here")
    return node.text


def _texts(node: Node) -> list[str]:
    return [_text(item) for item in listed(node)]


def _choice(node: Node, choices: Collection[str], what: str) -> str:
    text = _text(node)
    if text not in choices:
        others = f"use {one_of(choices)}" if len(choices) < 16 else ""
        raise _Bad(node, f"`{text}` is not {what}", did_you_mean(nearest(text, choices)) or others)
    return text


def _levels(node: Node) -> dict[str, str]:
    rules = all_rules()
    return {
        _choice(name, rules, "a rule"): _choice(level, ("error", "warning", "hint", "off"), "a severity")
        for name, level in _pairs(node)
    }


def _encoding(node: Node) -> str:
    if webencodings.lookup(_text(node)) is None:
        raise _Bad(node, f"`{_text(node)}` is not a known encoding", "use a name such as `windows-1251`")
    return _text(node)
