"""The `dialog-test` command."""

from __future__ import annotations

import argparse
import gc
import json
import os
from collections.abc import Sequence
from contextlib import closing

from dialog_lsp.cli import command
from dialog_lsp.cli.terminal import plural, show_path
from dialog_lsp.cli.test_text import case_text
from dialog_lsp.engine.report import as_json, summary
from dialog_lsp.model.cases import CaseResult
from dialog_lsp.model.facts import TestFacts
from dialog_lsp.workspace.supervisor import Supervisor
from dialog_lsp.workspace.workspace import Workspace


def main(argv: Sequence[str] | None = None) -> int:
    parser = command.new_parser(
        "dialog-test", "Run dialog sets and test scripts against their bot, offline.", ("text", "json")
    )
    parser.add_argument("-k", metavar="TEXT", default="", help="run only the cases whose name holds TEXT")
    parser.add_argument(
        "--allow-undecided", action="store_true", help="exit with 0 even if cases are undecided"
    )
    parser.add_argument("--allow-http", action="store_true", help="let a call that has no mock go out")
    # The cases and their results live to the end, so collecting is wasted time.
    gc.disable()
    gc.freeze()
    return command.run(parser, argv, _test)


def _test(arguments: argparse.Namespace, workspace: Workspace) -> int:
    results: list[CaseResult] = []
    workspace.allow_http = arguments.allow_http
    # The worker starts first, and gets ready while the files are read.
    with closing(Supervisor(workspace)) as supervisor:
        first = os.path.abspath(arguments.paths[0] if arguments.paths else ".")
        supervisor.prepare(os.path.join(first, "any.csv") if os.path.isdir(first) else first)
        files = _test_files(workspace, arguments.paths)
        for facts in files:
            cases = [] if facts.incomplete else facts.cases()
            selected = [
                at for at, case in enumerate(cases) if arguments.k.casefold() in case.title.name.casefold()
            ]
            for result in supervisor.run(facts.path, cases, selected):
                results.append(result)
                if arguments.format == "text":
                    print(case_text(result))
    if arguments.format == "json":
        print(json.dumps(as_json(results, show_path), ensure_ascii=False))
    elif results:
        count = len({result.path for result in results})
        print(f"Ran {plural(len(results), 'case')} from {plural(count, 'file')}: {summary(results)}.")
    unfit = [facts for facts in files if facts.incomplete]
    for facts in unfit:
        for finding in facts.findings:
            if finding.severity == "error":
                line = facts.source.position(finding.start)[0] + 1
                command.note(f"error: {show_path(facts.path)}:{line}: cannot be run: {finding.full_message}")
    if unfit:
        return command.CANNOT_WORK
    if not results:
        raise command.CannotWork(
            "found no test cases" + (f" whose name holds `{arguments.k}`" if arguments.k else "")
        )
    bad = {"failed"} if arguments.allow_undecided else {"failed", "undecided"}
    return command.FAULTS_FOUND if any(result.status in bad for result in results) else command.CLEAN


def _test_files(workspace: Workspace, names: Sequence[str]) -> list[TestFacts]:
    files, named = [], set(map(os.path.abspath, names))
    for path in command.named_files(workspace, names):
        read = workspace.read(path)
        if read and isinstance(read.facts, TestFacts):
            bot = workspace.bot_of(path)
            if read.platform is None or bot is None or bot.analysis.is_run(read.facts) or path in named:
                files.append(read.facts)
        elif path in named:
            command.note(f"note: {show_path(path)} is part of a bot, and holds no test cases")
    command.require_good_settings(workspace)
    return files
