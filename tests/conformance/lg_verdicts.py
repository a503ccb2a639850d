"""Judges each of Microsoft's test `.lg` files as valid or invalid, and compares that with their library.

Usage: python -m tests.conformance.lg_verdicts CORPUS [--peers DIR]. Exits 1 on an unexplained difference.
"""

import argparse
import json
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from dialog_lsp.workspace.workspace import Workspace

RULES = {
    "syntax-error",
    "unresolved-reference",
    "cyclic-import",
    "duplicate-definition",
    "unknown-function",
    "wrong-argument-count",
}


def faults_by_file(folder):
    """Each file's faults, with those of the files that it imports. The folder is taken for one bot."""
    with tempfile.TemporaryDirectory() as temporary:
        root = Path(shutil.copytree(folder, Path(temporary).resolve() / "bot", copy_function=shutil.copyfile))
        root.chmod(0o700)
        (root / "bot.botproj").touch()
        workspace, faults = Workspace(), {}
        for path in root.rglob("*.lg"):
            analysis = workspace.bot_of(str(path)).analysis
            faults[path.relative_to(root).as_posix()] = [
                finding
                for facts, _ in analysis.lg.closure(analysis.by_path[str(path)])
                for finding in workspace.findings(facts.path)
                # An empty span marks a whole file: here, one whose name another folder has too.
                if finding.rule in RULES and finding.severity != "hint" and finding.end
            ]
        return faults


def peer_failures(folder, peers):
    command = ["node", "lg-check.js", str(folder)]
    output = subprocess.run(command, cwd=peers, check=True, capture_output=True, text=True).stdout
    return {Path(path).relative_to(folder).as_posix() for path in json.loads(output)["failing"]}


def excuse(text, faults, *, live):
    """Why a verdict may differ, if there is a reason."""
    if not faults and live and "fromFile(" in text:
        return "the library refuses `fromFile` until the host enables it"
    if faults and not live and all("custom" in text.lower() and f.rule != "syntax-error" for f in faults):
        return "it calls functions that the test's own code adds"
    if faults and not live and all(".lg`" in fault.message and "#" in fault.message for fault in faults):
        return "the library's own resolver takes `namespace#file.lg`, but a bot's does not"
    return None


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpus", type=Path)
    parser.add_argument("--peers", type=Path, help="a folder with lg-check.js and Microsoft's packages")
    arguments = parser.parse_args()
    folder = (arguments.corpus / "adaptive" / "lg-tests").resolve()
    faults = faults_by_file(folder)
    failing = peer_failures(folder, arguments.peers) if arguments.peers else None
    # `exceptionExamples` also holds files that fail only when evaluated, or not at all.
    judged = sorted(name for name in faults if failing is not None or "exceptionExamples" not in name)
    different = [name for name in judged if bool(faults[name]) != (name in (failing or ()))]
    unexplained = 0
    for name in different:
        text = (folder / name).read_text(encoding="utf-8-sig")
        reason = excuse(text, faults[name], live=failing is not None)
        unexplained += reason is None
        verdict = f"invalid ({faults[name][0].message})" if faults[name] else "valid"
        print(f"{name}: {verdict} for us: {reason or 'UNEXPLAINED'}")
    print(f"{len(judged) - len(different)} of {len(judged)} verdicts agree; {unexplained} unexplained")
    return 1 if unexplained or not judged else 0


if __name__ == "__main__":
    sys.exit(main())
