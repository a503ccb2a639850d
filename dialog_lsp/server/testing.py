"""The code lenses of test files, and the command that they carry."""

from __future__ import annotations

import asyncio
from contextlib import closing

from lsprotocol import types
from pygls.exceptions import JsonRpcInvalidParams
from pygls.lsp.server import LanguageServer

from dialog_lsp.engine.report import as_json, summary
from dialog_lsp.model.cases import TestCase
from dialog_lsp.model.facts import TestFacts
from dialog_lsp.server.diagnostics import Diagnostics
from dialog_lsp.server.documents import Documents
from dialog_lsp.workspace.supervisor import Supervisor

RUN_TESTS = "dialog-lsp.runTests"


class Testing:
    def __init__(self, server: LanguageServer, documents: Documents, diagnostics: Diagnostics) -> None:
        self._server = server
        self._documents = documents
        self._diagnostics = diagnostics

    def _runnable(self, uri: str) -> TestFacts | None:
        path = self._documents.path(uri)
        read = self._documents.workspace.read(path) if path else None
        return (
            read.facts if read and isinstance(read.facts, TestFacts) and not read.facts.incomplete else None
        )

    def lenses(self, params: types.CodeLensParams) -> list[types.CodeLens]:
        uri = params.text_document.uri
        facts = self._runnable(uri)
        cases = facts.cases() if facts else []
        if not facts or not cases:
            return []
        lenses = [_lens(facts.source.position(facts.header[0])[0], "Run all", {"uri": uri})]
        return lenses + [_lens(case.line - 1, "Run test", {"uri": uri, "cases": [case.id]}) for case in cases]

    async def run(self, target: object) -> dict[str, object]:
        """`target` is `{"uri": ...}`, with `"cases": [id, ...]` to run only those."""
        facts, cases, selected = self._selection(target)
        basis = self._diagnostics.basis(facts.path)
        with closing(Supervisor(self._documents.workspace)) as supervisor:
            results = await asyncio.to_thread(list, supervisor.run(facts.path, cases, selected))
        self._diagnostics.show_results(facts.path, basis, results)
        clean = all(case.status in ("passed", "skipped") for case in results)
        kind = types.MessageType.Info if clean else types.MessageType.Warning
        self._server.window_show_message(
            types.ShowMessageParams(type=kind, message=f"Tests: {summary(results)}")
        )
        return as_json(results)

    def _selection(self, target: object) -> tuple[TestFacts, list[TestCase], list[int]]:
        if not isinstance(target, dict) or not isinstance(target.get("uri"), str):
            raise JsonRpcInvalidParams(f'{RUN_TESTS} takes one argument: {{"uri": ..., "cases": [...]}}')
        facts = self._runnable(target["uri"])
        if facts is None:
            raise JsonRpcInvalidParams("this file holds no tests that can be run; mend its errors first")
        cases = facts.cases()
        wanted = set(map(str, target["cases"])) if isinstance(target.get("cases"), list) else None
        selected = [index for index, case in enumerate(cases) if wanted is None or case.id in wanted]
        if not selected:
            raise JsonRpcInvalidParams("this file has no such test case")
        return facts, cases, selected


def _lens(line: int, title: str, target: dict[str, object]) -> types.CodeLens:
    start = types.Position(line=line, character=0)
    command = types.Command(title=title, command=RUN_TESTS, arguments=[target])
    return types.CodeLens(range=types.Range(start=start, end=start), command=command)
