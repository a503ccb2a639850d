"""A bot's JavaScript, compiled once for all its sessions, and the way back from a stack trace to a file."""

from __future__ import annotations

import json
import os
import re
from bisect import bisect_right
from functools import cache, cached_property
from typing import Any, Literal, NamedTuple

from dialog_lsp.platforms.jaicp.javascript.engine import as_expression, new_context
from dialog_lsp.platforms.jaicp.project import Part, Project
from dialog_lsp.platforms.jaicp.runtime.dictionaries import plain, read_data
from dialog_lsp.platforms.jaicp.runtime.outcomes import BotError, not_built
from dialog_lsp.platforms.jaicp.syntax.tree import Text
from dialog_lsp.text import tree
from dialog_lsp.text.source import LINE_BREAK, Source

Form = Literal["file", "body", "expression"]

# A line break closes each, as a `//` comment may end the code.
_WRAPPERS = {
    "file": ("", "\n;void 0"),
    "body": ("(function () { with (this) return function () {", "\n} })"),
    "expression": ("(function () { with (this) return function () { return (", "\n) } })"),
}
_FRAME = re.compile(r"<input>:(\d+)")
_DATA = (".yaml", ".yml", ".csv")


class _Chunk(NamedTuple):
    first_line: int
    source: Source
    code: Text


@cache
def glue() -> tuple[bytes, int]:
    """The bytecode of the platform's API, and its number of lines."""
    with open(os.path.join(os.path.dirname(__file__), "platform.js"), encoding="utf-8") as file:
        text = file.read()
    return new_context().compile(text), text.count("\n") + 1


class Program:
    def __init__(self, project: Project, setup: list[Part]) -> None:
        self.project = project
        self.steps: list[Part] = []
        """The parts that run when the bot loads."""
        self.unavailable: dict[str, str] = {}
        """Global names that we cannot supply, and why."""
        self.blockers: list[str] = []
        self._data: dict[str, Source] = {}
        self._json: dict[str, str] = {}
        self._bytecode: dict[tuple[str, int, Form], bytes] = {}
        self._chunks: list[_Chunk] = []
        self._next_line = 0
        for part in setup:
            self._add(part)
        for absent in project.absent:
            if absent.variable:
                self.unavailable[absent.variable] = f"comes from {absent.reason}; {absent.way_out}"

    def _add(self, part: Part) -> None:
        node, file = part.node, part.file
        where = self.project.where(part.script.facts.source, node.start)
        if file is None:
            self.steps.append(part)
        elif node.setting("type") == "scriptEs6" or file.path.endswith(".mjs"):
            reason = not_built("the ES6 module required", where)
            self.unavailable[node.setting("name") or ""] = f"is out of reach: {reason}"
            if re.search(r"\bbind\(\s*['\"{]", file.text):
                self.blockers.append(f"a handler may change any turn, and {reason}")
        elif file.path.endswith(".js"):
            self.steps.append(part)
        elif variable := node.setting("var"):
            if file.path.endswith(_DATA):
                self._data[variable] = file
            else:
                self.unavailable[variable] = f"is out of reach: {not_built('the file required', where)}"

    @cached_property
    def settings(self) -> str:
        """What the JavaScript side needs to know before the bot's own code runs."""
        absent = self.project.absent
        supplier = next((file for file in absent if file.contents.supplies_names), None)
        return json.dumps(
            {
                "injector": plain(tree.find(self.project.config, "injector")) or {},
                "configured": self.project.config is not None,
                "data": list(self._data),
                "unavailable": self.unavailable,
                "supplier": supplier and f"may come from {supplier.reason}; {supplier.way_out}",
                "shorthand": any(file.contents.shorthand for file in absent),
                "hooks": self.project.mentions("__noSuchProperty__"),
            }
        )

    def data(self, variable: str) -> str:
        if variable not in self._json:
            self._json[variable] = read_data(self.project, self._data[variable])
        return self._json[variable]

    @cached_property
    def _compiler(self) -> Any:
        return new_context()

    def bytecode(self, source: Source, code: Text, form: Form) -> bytes:
        key = source.path, code.start, form
        if key not in self._bytecode:
            self._bytecode[key] = self._compile(source, code, form)
        return self._bytecode[key]

    def _compile(self, source: Source, code: Text, form: Form) -> bytes:
        """The engine gives all code one file name, so each piece gets a range of line numbers of its own."""
        import _quickjs

        before, after = _WRAPPERS[form]
        text = as_expression(code.text) if form == "expression" else code.text
        first_line = max(self._next_line, glue()[1] + 1)
        self._chunks.append(_Chunk(first_line, source, code))
        self._next_line = first_line + len(LINE_BREAK.findall(text)) + 2
        try:
            return bytes(self._compiler.compile("\n" * (first_line - 1) + before + text + after))
        except _quickjs.JSException as error:
            where = self.locate(str(error)) or self.project.where(source, code.start)
            raise BotError(where, str(error).partition("\n")[0], in_script=True) from None

    def locate(self, stack: str) -> str | None:
        """The file and line of the innermost frame that is the bot's own."""
        for frame in _FRAME.finditer(stack):
            line = int(frame[1])
            if index := bisect_right(self._chunks, line, key=lambda chunk: chunk.first_line):
                first_line, source, code = self._chunks[index - 1]
                starts = [0, *[match.end() for match in LINE_BREAK.finditer(code.text)]]
                return self.project.where(
                    source, code.start + starts[min(line - first_line, len(starts) - 1)]
                )
        return None
