"""Plants slips in a copy of real bots, and checks what `dialog-lint --fix` makes of them.

Usage: python -m tests.conformance.fixes CORPUS [MORE_BOTS...]. Exits 1 unless, under each kind of line
end and byte-order mark, the fixes settle in a few rounds, add no finding, and give byte for byte the files
that the same command gives without the slips.
"""

import codecs
import contextlib
import io
import random
import re
import shutil
import sys
import tempfile
from collections import Counter
from pathlib import Path

from dialog_lsp.cli.lint import main as dialog_lint
from dialog_lsp.workspace.fixing import Fixer
from dialog_lsp.workspace.workspace import Workspace
from tests.conformance.planted_faults import misspelt

EXAMPLES = Path(__file__).parents[2] / "examples"
FEW_ROUNDS = 3
VARIANTS = {
    "LF": ("\n", b"", "utf-8"),
    "CRLF": ("\r\n", b"", "utf-8"),
    "CRLF with a byte-order mark": ("\r\n", codecs.BOM_UTF8, "utf-8"),
    "UTF-16": ("\r\n", codecs.BOM_UTF16_LE, "utf-16-le"),
}
MISSPELLABLE = re.compile(
    r"(?<![\w.$@#%/-])(?:conversation|dialog|user|turn)(?=\.[A-Za-z])|(?<=\$)(?:session|client)(?=\.)"
    r"|\bexpected(?:State|Response)\b"
)


def texts_under(folder):
    workspace = Workspace()
    sources = [workspace.read(path).facts.source for path in workspace.checked_paths(str(folder))]
    return {
        source.path: re.sub(r"\r\n?", "\n", source.text)
        for source in sources
        if source.text and not source.fault
    }


def save(texts, variant):
    line_end, mark, encoding = VARIANTS[variant]
    for path, text in texts.items():
        Path(path).write_bytes(mark + text.replace("\n", line_end).encode(encoding))


def planted(folder, texts, generator):
    """The texts with those of some seeded slips that get a safe fix, and their number."""
    slips = {}
    for path, text in texts.items():
        words = list(MISSPELLABLE.finditer(text))
        chosen = sorted(generator.sample(words, min(len(words), 3)), key=re.Match.start)
        slips[path] = [(word, misspelt(word[0], generator)) for word in chosen]
    save({path: with_slips(texts[path], slips[path])[0] for path in texts}, "LF")
    workspace = Workspace()
    for path in workspace.checked_paths(str(folder)):
        if slips.get(path):
            safe = [f for f in workspace.findings(path) if f.safe and f.severity != "hint"]
            places = zip(slips[path], with_slips(texts[path], slips[path])[1], strict=True)
            slips[path] = [
                slip
                for slip, at in places
                if any(f.edit.start <= at < f.edit.end and f.start <= at < f.end for f in safe)
            ]
    return {path: with_slips(texts[path], slips[path])[0] for path in texts}, sum(map(len, slips.values()))


def with_slips(text, slips):
    result, starts, at = "", [], 0
    for word, typo in slips:
        result += text[at : word.start()]
        starts.append(len(result))
        result, at = result + typo, word.end()
    return result + text[at:], starts


def findings(workspace, paths):
    return Counter((path, f.rule) for path in paths for f in workspace.findings(path) if f.severity != "hint")


def is_safe(finding):
    return finding.safe and finding.severity != "hint"


def fixed_by_the_command(folder):
    with contextlib.redirect_stdout(io.StringIO()):
        dialog_lint(["--fix", str(folder)])
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def trial(folder, texts, slipped, variant):
    """The number of rounds, and whatever went wrong."""
    save(texts, variant)
    workspace = Workspace()
    own_findings = findings(workspace, texts)
    has_own_fixes = {path for path in texts if any(map(is_safe, workspace.findings(path)))}
    untouched = {Path(path): Path(path).read_bytes() for path in texts.keys() - has_own_fixes}
    expected = fixed_by_the_command(folder) | untouched
    save(slipped, variant)
    workspace = Workspace()
    fixer = Fixer(workspace, is_safe, workspace.files.data)
    fixer.fix(list(texts))
    problems = [f"new {rule} in {path}" for path, rule in findings(workspace, texts) - own_findings]
    if fixer.rounds > FEW_ROUNDS:
        problems.append(f"{fixer.rounds} rounds")
    result = fixed_by_the_command(folder)
    problems += [
        f"other bytes in {path}" for path in result | expected if result.get(path) != expected.get(path)
    ]
    return fixer.rounds, problems


def main(corpus, *more):
    failed = False
    with tempfile.TemporaryDirectory() as temporary:
        folder = Path(temporary).resolve()
        bots = [Path(corpus, "adaptive", "samples"), Path(corpus, "adaptive", "skills"), EXAMPLES, *more]
        for number, bot in enumerate(bots):
            shutil.copytree(bot, folder / str(number), copy_function=shutil.copyfile)
        texts = texts_under(folder)
        slipped, count = planted(folder, texts, random.Random(1))
        for variant in VARIANTS:
            rounds, problems = trial(folder, texts, slipped, variant)
            print(
                f"{variant}: {count} slips in {len(texts)} files; rounds: {rounds}; problems: {len(problems)}"
            )
            print(*[f"  {problem}\n" for problem in problems], sep="", end="")
            failed |= bool(problems) or not count
    return int(failed)


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]) if len(sys.argv) > 1 else __doc__)
