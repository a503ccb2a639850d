"""Runs the SDK's own `.test.dialog` scripts, and groups those that do not pass by cause.

python -m tests.conformance.adaptive_scripts CORPUS [--only TEXT] [--verbose]

CORPUS holds adaptive/sdk-tests/js and adaptive/sdk-tests/dotnet, each with a dialog-lint.yaml that names its
runtime. No call goes out.
"""

import argparse
import os
import re
import sys
from collections import Counter, defaultdict
from contextlib import closing

from dialog_lsp.platforms.adaptive.script_facts import ScriptFacts
from dialog_lsp.workspace.supervisor import Supervisor
from dialog_lsp.workspace.workspace import Workspace
from tests.conformance.jaicp_suites import STATUSES, cause_of

GOALS = {"js": 193, "dotnet": 190}


def results_of(folder, runtime, only):
    workspace = Workspace()
    with closing(Supervisor(workspace)) as supervisor:
        for path in sorted(workspace.candidates(folder)):
            read = workspace.read(path) if path.endswith(".test.dialog") and only in path else None
            if read and isinstance(read.facts, ScriptFacts):
                if workspace.bot_of(path).analysis.runtime != runtime:
                    sys.exit(f"{folder} needs a dialog-lint.yaml with `runtime: {runtime}`")
                yield from supervisor.run(path, read.facts.cases(), [0])


def report(runtime, arguments):
    folder = os.path.abspath(os.path.join(arguments.corpus, "adaptive", "sdk-tests", runtime))
    counts, causes = Counter(), defaultdict(list)
    for result in results_of(folder, runtime, arguments.only):
        counts[result.status] += 1
        if stop := next((step for step in result.steps if step.span), None):
            causes[result.status, re.sub(r"\S+\.dialog:\d+", "FILE", cause_of(stop))].append((result, stop))
    figures = ", ".join(f"{counts[status]} {status}" for status in STATUSES[:3])
    print(f"{runtime}: {counts.total()} scripts, {figures} (goal: {GOALS[runtime]} passed)")
    for (status, cause), misses in sorted(causes.items(), key=lambda group: -len(group[1])):
        names = "" if arguments.verbose else f" [{', '.join(result.title.name for result, _ in misses[:4])}]"
        print(f"  {len(misses):>4} {status}: {cause}{names}")
        for result, stop in misses if arguments.verbose else ():
            message = re.sub(r"https?://[^\s\"`]+", "URL", stop.message)
            print(f"         {os.path.relpath(result.path, folder)}:{stop.line}: {message[:300]!r}")
    return counts["passed"] == counts.total() if arguments.only else counts["passed"] >= GOALS[runtime]


def main():
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("corpus")
    parser.add_argument("--only", default="", metavar="TEXT", help="the paths that hold TEXT; all must pass")
    parser.add_argument("--verbose", action="store_true", help="list every miss")
    arguments = parser.parse_args()
    reached = [report(runtime, arguments) for runtime in GOALS]
    sys.exit(not all(reached))


if __name__ == "__main__":
    main()
