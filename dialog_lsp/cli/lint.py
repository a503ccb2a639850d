"""The `dialog-lint` command."""

from __future__ import annotations

import argparse
import gc
import sys
from collections.abc import Sequence

from dialog_lsp.cli import command
from dialog_lsp.cli.lint_formats import FORMATS, Located
from dialog_lsp.cli.terminal import plural
from dialog_lsp.workspace.workspace import Workspace


def main(argv: Sequence[str] | None = None) -> int:
    parser = command.new_parser(
        "dialog-lint", "Check dialog files and dialog sets. No bot is run.", list(FORMATS)
    )
    parser.add_argument("--hints", action="store_true", help="print hints too; they never fail a run")
    parser.add_argument(
        "--fail-on",
        choices=("error", "warning"),
        default="warning",
        help="the least severity that gives exit status 1 (default: warning)",
    )
    # Nearly everything allocated here lives to the end, so collecting is wasted time.
    gc.disable()
    try:
        return command.run(parser, argv, _lint)
    finally:
        gc.freeze()
        gc.enable()


def _lint(arguments: argparse.Namespace, workspace: Workspace) -> int:
    paths = command.named_files(workspace, arguments.paths)
    found: list[Located] = []
    for path in paths:
        if read := workspace.read(path):
            found += [(read.facts.source, finding) for finding in workspace.findings(path)]
    command.require_good_settings(workspace)
    severities = [finding.severity for _, finding in found]
    if not arguments.hints and arguments.format != "json":
        found = [located for located in found if located[1].severity != "hint"]
    sys.stdout.write(FORMATS[arguments.format](found))
    if not paths:
        raise command.CannotWork("found no dialog files or dialog sets to check")
    counts = [
        plural(count, name) for name in ("error", "warning", "hint") if (count := severities.count(name))
    ]
    unseen = " (`--hints` shows them)" if len(found) < len(severities) else ""
    summary = f"Checked {plural(len(paths), 'file')}: {', '.join(counts) or 'no problems'}{unseen}."
    print(summary, file=sys.stdout if arguments.format == "text" else sys.stderr)
    return command.FAULTS_FOUND if {"error", arguments.fail_on} & set(severities) else command.CLEAN
